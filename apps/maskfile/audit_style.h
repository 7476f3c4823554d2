#pragma once

#include <string_view>

namespace maskfile::app {

// Colour never carries a meaning alone, and bars are borders, so the page also prints in grey and without
// backgrounds.
inline constexpr std::string_view kAuditStyle = R"css(
html { color: #1c2430; background: #fff; font: 15px/1.45 system-ui, "Segoe UI", Helvetica, Arial, sans-serif }
main { max-width: 62rem; margin: 2.5rem auto; padding: 0 1rem }
body { margin: 0 }
h1 { margin: 0; font-size: 1.7rem; overflow-wrap: anywhere }
h2 { margin: 2rem 0 .5rem; font-size: 1.15rem; break-after: avoid }
p { margin: .5rem 0 }
code { font: .92em ui-monospace, Menlo, Consolas, monospace; overflow-wrap: anywhere }
small, .note, .kind, dt, thead th { color: #556070 }
.kind { margin: 0; font-size: .8rem; letter-spacing: .08em; text-transform: uppercase }
.note { font-size: .9rem }
.good { --ink: #17663a; --tint: #eaf6ee }
.bad, .alert { --ink: #a61d24; --tint: #fdeeee }
.doubt { --ink: #8a5300; --tint: #fff5e0 }
.plain { --ink: #3d4757; --tint: #eef1f5 }
.verdict, .alert { margin: 1.2rem 0; padding: .8rem 1.1rem; border-left: .4rem solid var(--ink); background: var(--tint);
  overflow-wrap: anywhere }
.verdict h2 { margin: 0; color: var(--ink); font-size: 1.4rem }
.verdict p { margin: .2rem 0 0 }
.tag { padding: 0 .4em; border: 1px solid var(--ink); border-radius: .25em; color: var(--ink); background: var(--tint);
  font-size: .82em; font-weight: 600; white-space: nowrap }
.figures { display: flex; flex-wrap: wrap; gap: .6rem 2.2rem; margin: 0 }
.figures dt { font-size: .85rem }
.figures dd { margin: 0; font-size: 1.4rem; font-weight: 600 }
table { width: 100%; border-collapse: collapse; font-size: .93rem }
th, td { padding: .35rem 1rem .35rem 0; border-bottom: 1px solid #d9dee6; text-align: left; vertical-align: baseline }
th:last-child, td:last-child { padding-right: 0 }
thead th { border-bottom-color: #556070; font-size: .85rem; font-weight: 600 }
tr { break-inside: avoid }
td p { margin: 0 }
td p + p { margin-top: .25rem }
.n { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.group th { padding-top: 1rem; break-after: avoid }
.fields td:first-child, .finds td:first-child { width: 19% }
.fields td:nth-child(2) { width: 30% }
.finds td:last-child { width: 28%; overflow-wrap: anywhere }
.chart td { white-space: nowrap; vertical-align: middle }
.chart td:last-child { width: 62% }
.bar { min-width: 2px; border-top: .9rem solid #3b6ea8 }
.bar.small { border-color: #d9731a }
.record th { width: 19%; color: #556070; font-weight: 400 }
.signature { display: none }
@media screen and (max-width: 44rem) {
  .fields thead, .finds thead { display: none }
  .fields tr, .finds tr { display: block; padding: .4rem 0; border-bottom: 1px solid #d9dee6 }
  .fields tr > *, .finds tr > * { display: block; width: auto !important; padding: .1rem 0; border: 0; text-align: left }
  .fields td:nth-child(3)::before { content: "Values: " }
  .fields td:nth-child(4)::before { content: "Unchanged: " }
  .fields td:nth-child(5)::before { content: "Stays visible: " }
  .finds td:nth-child(3)::before { content: "Times: " }
  .chart td:last-child { width: 40% }
}
@page { margin: 16mm }
@media print {
  html { font-size: 9.5pt }
  main { max-width: none; margin: 0; padding: 0 }
  section { break-inside: avoid }
  .signature { display: flex; gap: 2rem; margin-top: 3.5rem }
  .signature span { flex: 1; border-top: 1px solid; font-size: .85rem }
}
)css";

}  // namespace maskfile::app
