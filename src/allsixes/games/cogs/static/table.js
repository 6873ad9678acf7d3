// The server skips an attribute with no name, and its bonus would go with it.
document.addEventListener("input", ({ target }) => {
  const row = target.closest(".bare");
  const [name, bonus] = row?.querySelectorAll(".field input") ?? [];
  name?.setCustomValidity(Number(bonus.value) && !name.value.trim() ? row.dataset.unnamed : "");
});
