// The server skips an attribute with no name, and its bonus would go with it.
document.addEventListener("input", ({ target }) => {
  const row = target.closest(".bare");
  const [name, bonus] = row?.querySelectorAll(".field input") ?? [];
  name?.setCustomValidity(Number(bonus.value) && !name.value.trim() ? row.dataset.unnamed : "");
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-adds-attribute]");
  if (!button) return;
  const index = button.form.querySelectorAll("[name^='attributes.'][name$='.1']").length;
  const row = button.parentNode.querySelector("template").innerHTML;
  button.insertAdjacentHTML("beforebegin", row.replaceAll("{0}", index).replaceAll("{1}", index + 1));
  button.previousElementSibling.querySelector(".field input").focus();
});
