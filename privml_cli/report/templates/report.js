const filter = document.querySelector("#filter");
const articles = [...document.querySelectorAll("article")];
const texts = new Map();

function textOf(article) {
  if (!texts.has(article)) {
    const parts = [...article.querySelectorAll("h4, th, td.text, p, li")];
    texts.set(article, parts.map(part => part.textContent).join(" ").toLowerCase());
  }
  return texts.get(article);
}

function applyFilter() {
  const { words, work, tag, count } = filter.elements;
  const wanted = words.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const article of articles) {
    article.hidden = !(
      ["", article.parentElement.id].includes(work.value) &&
      ["", ...article.dataset.tags.split("|")].includes(tag.value) &&
      wanted.every(word => textOf(article).includes(word))
    );
  }
  for (const group of document.querySelectorAll(".work")) {
    group.hidden = !group.querySelector("article:not([hidden])");
  }
  count.value = `${articles.filter(article => !article.hidden).length} of ${articles.length}`;
}

async function copyLatex({ currentTarget: button }) {
  const source = button.closest("article").querySelector(".latex pre");
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {  // the browser gives this page no clipboard, so select the text instead
    source.parentElement.open = true;
    getSelection().selectAllChildren(source);
    button.textContent = "Selected: now copy";
  }
  setTimeout(() => { button.textContent = "Copy LaTeX"; }, 3000);
}

function switchTheme() {
  const style = document.documentElement.style;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
}

filter.addEventListener("input", applyFilter);
filter.addEventListener("submit", event => event.preventDefault());
document.querySelector("#theme").addEventListener("click", switchTheme);
for (const button of document.querySelectorAll(".copy")) button.addEventListener("click", copyLatex);
// A link must reach its table even if the filter hides it.
for (const link of document.querySelectorAll("a.band, #scoreboard a")) {
  link.addEventListener("click", () => { filter.reset(); applyFilter(); });
}
applyFilter();
