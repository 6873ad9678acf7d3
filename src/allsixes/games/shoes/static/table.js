// A roll is against dice or a number, so setting one clears the other.
document.addEventListener("input", ({ target }) => {
  const other = { vs: "target", target: "vs" }[target.name];
  const field = other && target.form.querySelector(`input[name=${other}]`);
  if (field && target.value) field.value = "";
});
