// Puts the page together. The words, the doubts and the hottest code are already in it.

function drawMenu() {
  const menu = document.createElement("nav");

  addText(menu, "strong", "cyclet");
  for (const section of document.querySelectorAll("main > section")) {
    const title = section.id === "words" ? "Summary" : section.querySelector("h2").textContent;

    add(menu, "a", { textContent: title, href: "#" + section.id });
  }
  document.body.prepend(menu);
}

// Each of its tables begins with a share of what the next column counts.
function drawHottest(section) {
  document.querySelector("main").append(section);
  section.prepend(addText(section, "h2", "Hottest code"));
  for (const share of section.querySelectorAll("th:first-child")) {
    const counted = share.nextElementSibling.textContent.trim();

    addText(share, "small", counted === "samples" ? "of all samples" : `of all ${counted} in regions`);
  }
}

function drawPage() {
  const sources = flameSources();
  const hottest = document.getElementById("hottest");

  document.querySelectorAll("table").forEach(dressTable);
  for (const section of document.querySelectorAll("main > section")) if (!section.children.length) section.remove();
  for (const load of report.load) colourOfLoad(load); // the busiest get the first colours
  if (report.timeline) drawTimeline();
  drawSummary();
  if (report.regions.length && report.measures.length) drawRegions();
  if (report.histograms.length) drawHistograms();
  if (sources.length) drawFlameGraph(sources);
  if (hottest?.isConnected) drawHottest(hottest);
  if (report.load.length) drawTasks();
  drawMenu();
}

drawPage();
