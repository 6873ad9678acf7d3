// A roll is against dice, a number or a character, so setting one clears the others.
const OPPOSITIONS = ["vs", "target", "against"];

document.addEventListener("input", ({ target }) => {
  if (!OPPOSITIONS.includes(target.name) || !target.value) return;
  for (const field of target.form.querySelectorAll("input[type=number], select")) {
    const rival = field.name === "against_trait" || OPPOSITIONS.includes(field.name);
    if (rival && field !== target) field.value = "";
  }
}, { capture: true });
