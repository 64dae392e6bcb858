// The page's style sheets, in the order in which they apply.
#pragma once

#include <string_view>

namespace lifesim::report::html {

// Series colours follow Okabe and Ito's palette for colour-blind readers. Paper always gets the light theme.
inline constexpr std::string_view page_style = R"css(
:root { color-scheme: light; --page: #fff; --ink: #1c2430; --muted: #5a6675; --rule: #e1e5ea; --road: #9aa5b2;
  --panel: #f3f5f8; --link: #0b63a5; --warn: #c98200; --warn-panel: #fff6e2; --bar: #6aaedb; --negative: #eeab62;
  --s0: #0072b2; --s1: #d55e00; --s2: #009e73; --s3: #c2629a; --s4: #b88400; --s5: #444c57 }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --page: #14181e; --ink: #e5e9ef; --muted: #9ca8b7; --rule: #2c343f; --road: #667384;
    --panel: #1e242d; --link: #7cc0f0; --warn: #e0a63a; --warn-panel: #2e2614; --bar: #2f7bb0; --negative: #b0651f;
    --s0: #56b4e9; --s1: #f58238; --s2: #2cc79b; --s3: #e095c0; --s4: #e8d64a; --s5: #c3cad4 }
}
* { box-sizing: border-box }
body { max-width: 54rem; margin: 0 auto; padding: 2.5rem 1.5rem; background: var(--page); color: var(--ink);
  font: 16px/1.55 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif; overflow-wrap: anywhere;
  -webkit-text-size-adjust: 100%; text-size-adjust: 100% }
h1 { margin: 0; font-size: 1.9rem; line-height: 1.2; letter-spacing: -.015em }
h2 { margin: 2.6rem 0 .8rem; padding-bottom: .3rem; border-bottom: 1px solid var(--rule); font-size: 1.25rem;
  line-height: 1.3 }
p, ul, ol { margin: .8rem 0 }
ul, ol { padding-left: 1.9rem }
li { margin: .3rem 0 }
a { color: var(--link); text-decoration: none }
a:hover { text-decoration: underline }
small, .subtitle, .note, dt { color: var(--muted) }
.subtitle { margin: .4rem 0 1.2rem }
.headline { font-size: 1.1rem; font-weight: 600 }
.note { font-size: .875rem }
.warning { padding: .5rem .9rem; border-left: 4px solid var(--warn); background: var(--warn-panel); font-size: .925rem }
nav { margin: 1.4rem 0; padding: .8rem 1rem; border-radius: 6px; background: var(--panel); columns: 13rem;
  font-size: .875rem }
nav a { display: block; padding: .12rem 0; break-inside: avoid }
figure { margin: 1.7rem 0 }
figcaption { margin-bottom: .5rem; font-size: .95rem; font-weight: 600 }
details { margin: 1rem 0 }
summary { color: var(--link); font-size: .875rem; cursor: pointer }
.scrolls { overflow-x: auto; background: linear-gradient(270deg, var(--page) 50%, transparent) right / 3rem 100% local
  no-repeat, linear-gradient(270deg, var(--road), transparent) right / .7rem 100% no-repeat }
table { min-width: 60%; border-collapse: collapse; font-size: .875rem; overflow-wrap: break-word }
th, td { max-width: 22rem; padding: .35rem .7rem; border-bottom: 1px solid var(--rule); font-weight: 400;
  text-align: left; vertical-align: baseline }
tr > :first-child { padding-left: 0 }
tr > :last-child { padding-right: 0 }
thead th { border-color: var(--road); color: var(--muted); font-size: .8rem; font-weight: 600; vertical-align: bottom }
tbody tr:hover { background: var(--panel) }
.right { text-align: right }
.figure { font-variant-numeric: tabular-nums; white-space: nowrap }
footer { margin-top: 3rem; font-size: .85rem }
footer h2 { margin-top: 1.6rem; font-size: 1rem }
dl { display: grid; grid-template-columns: fit-content(35%) 1fr; gap: .25rem 1.2rem }
dd { margin: 0 }
pre { padding: .7rem .9rem; border-radius: 6px; background: var(--panel); white-space: pre-wrap; user-select: all;
  font: .825rem/1.5 ui-monospace, Menlo, Consolas, monospace }
)css";

inline constexpr std::string_view verdict_style = R"css(
section:has(.scorecard, .faults) > h2 { margin-top: 1.4rem }
section:has(.faults) ~ section > ul { font-size: .9rem }
.scorecard { display: grid; grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr)); gap: .6rem; margin: .9rem 0;
  padding: 0; list-style: none }
.scorecard li { margin: 0; padding: .55rem .8rem .65rem; border-top: 3px solid var(--grade, var(--road));
  border-radius: 0 0 6px 6px; background: var(--panel); line-height: 1.3; break-inside: avoid }
.scorecard .ok { --grade: var(--s2) }
.scorecard .watch { --grade: var(--warn) }
.scorecard .fix { --grade: var(--s1) }
.scorecard h3 { display: flex; justify-content: space-between; margin: 0 0 .15rem; color: var(--muted);
  font-size: .72rem; letter-spacing: .06em; text-transform: uppercase }
.grade { color: var(--grade, inherit) }
.scorecard p { margin: .2rem 0 0; font-size: .82rem }
.faults > li { margin: 0 0 1rem; break-inside: avoid }
.faults > li::marker { font-weight: 700 }
.faults h3 { margin: 0; font-size: 1rem }
.faults p { margin: .1rem 0; font-size: .9rem; line-height: 1.45 }
.remedy { margin-top: .3rem; padding-left: .7rem; border-left: 3px solid var(--s2) }
.remedy.none { border-color: var(--rule); color: var(--muted) }
.remedy code { display: block; color: var(--muted); user-select: all; font: .75rem/1.45 ui-monospace, Menlo, Consolas, monospace }
.fold { margin: 0; border-bottom: 1px solid var(--rule) }
section + .fold { margin-top: 2.2rem; border-top: 1px solid var(--rule) }
.fold > summary { padding: .55rem 0 .55rem 1.1rem; text-indent: -1.1rem }
.fold > summary h2 { display: inline; margin: 0 .5rem 0 0; padding: 0; border: 0; font-size: 1rem }
.fold > summary span { color: var(--muted) }
)css";

inline constexpr std::string_view chart_style = R"css(
svg { display: block; overflow: visible; font-size: 12px }
svg * { vector-effect: non-scaling-stroke }
text { text-anchor: middle; dominant-baseline: central }
.tick { fill: var(--muted) }
.tick.start { text-anchor: start }
.tick.end { text-anchor: end }
.grid { stroke: var(--rule) }
.baseline { stroke: var(--road) }
.reference { stroke: var(--ink); stroke-dasharray: 4 3; pointer-events: none }
.axis-name { color: var(--muted); font-size: .8rem }
.x-axis { text-align: center }
.x-axis > svg { width: 100%; height: 24px }
.plot { margin: 14px 20px 0 }
.plot > svg { width: 100%; height: 280px }
.legend { display: flex; flex-wrap: wrap; gap: .1rem 1.2rem; margin: 0 0 .5rem; padding: 0; font-size: .8rem }
.legend li { display: flex; gap: .45rem; margin: 0 }
.legend li > svg { flex: none; width: 36px; height: 20px }
.s0 { color: var(--s0) }
.s1 { color: var(--s1); --dash: 8 4 }
.s2 { color: var(--s2); --dash: 2 3 }
.s3 { color: var(--s3); --dash: 9 3 2 3 }
.s4 { color: var(--s4); --dash: 14 4 }
.s5 { color: var(--s5); --dash: 4 4 }
.line { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; stroke-dasharray: var(--dash, none);
  pointer-events: none }
.filled { fill: currentColor; fill-opacity: .08 }
.band { fill: currentColor; opacity: .17; pointer-events: none }
.band.lone { stroke: currentColor; stroke-width: 8; opacity: .3 }
.marker { fill: currentColor; pointer-events: none }
.target, .bin { fill: currentColor; fill-opacity: 0 }
.target:hover, .bin:hover { fill-opacity: .2 }
.bars { display: grid; grid-template-columns: fit-content(32%) minmax(0, 1fr) auto; column-gap: 1rem;
  font-size: .85rem; line-height: 1.25 }
.bars > .name, .bars > .figure { align-self: center; padding: .2rem 0; text-align: right }
.bars > .x-axis { grid-column: 2 }
.track { position: relative; min-height: 28px }
.track > svg, .heat-cells > svg { position: absolute; width: 100%; height: 100% }
.bar { fill: var(--bar) }
.bar.negative { fill: var(--negative) }
.whisker { stroke: var(--ink); stroke-width: 1.25 }
.heat { display: grid; grid-template-columns: fit-content(30%) minmax(var(--least), 1fr); gap: 5px 8px;
  padding: 8px 8px 2px 0; font-size: 12px; line-height: 1.2 }
.heat > .axis-name { grid-column: 2; text-align: center }
.heat-rows, .heat-columns { display: grid }
.heat-rows > div { display: flex; align-items: center; justify-content: end; min-height: 32px; text-align: right }
.heat-rows span { min-width: 4em; padding: 2px 0 }
.heat-rows.thinned { height: min(460px, 80vw) }
.heat-rows.thinned > div { min-height: 0 }
.heat-cells { position: relative; shape-rendering: crispEdges }
.ruled rect { stroke: var(--page) }
.heat-columns { grid-column: 2; text-align: center }
.heat-columns > div { display: flex; align-items: start; justify-content: center }
.turned span { flex: none; max-height: 13em; writing-mode: vertical-rl; transform: rotate(180deg); text-align: right }
.thinned span { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.shades { max-width: 22rem; margin: .9rem auto 0; padding: 0 20px }
.ramp { height: 10px; border-radius: 2px; outline: 1px solid var(--rule) }
.board { margin: 0 auto; font-weight: 400 }
.board.narrow { display: none }
.board > svg { width: 100%; break-inside: avoid }
.board svg * { vector-effect: none }
.road { fill: none; stroke: var(--road); stroke-width: 9; stroke-linecap: round }
.arrow { fill: var(--ink) }
.bold { font-weight: 700 }
.pay-day { --role: #157a3c }
.passing { --role: #96600a }
.stop { --role: #c5221f }
.gate { --role: #4a3d8f }
.face { stroke: var(--role, #8792a0) }
.strip { fill: #39434f }
.strip > rect { fill: var(--role, #fff); fill-opacity: .55 }
.marked .face { stroke-width: 3 }
.marked .strip, .sign { fill: #fff }
.marked .strip > rect, .sign > rect { fill: var(--role); fill-opacity: 1 }
.sign { font-size: 8px; font-weight: 700 }
)css";

inline constexpr std::string_view phone_and_print_style = R"css(
@media (max-width: 640px) {
  body { padding: 1.4rem 1rem }
  h1 { font-size: 1.5rem }
  nav { columns: 9rem }
  .scorecard { grid-template-columns: 1fr 1fr; gap: .4rem }
  .scorecard li { padding: .45rem .55rem }
  .fold > summary span { display: block; text-indent: 0 }
  table { min-width: 100% }
  th, td { max-width: 13rem; padding: .35rem .45rem }
  td small { display: block }
  .plot > svg { height: 220px }
  .bars { grid-template-columns: minmax(0, 1fr) auto; grid-auto-flow: dense }
  .bars > .name, .bars > .figure { align-self: end; padding: .45rem 0 .1rem }
  .bars > .name { text-align: left }
  .bars > .track, .bars > .x-axis { grid-column: 1 / 3; min-height: 22px; margin: 0 12px }
  .crowded text { display: none }
  .turned-on-phone span { flex: none; writing-mode: vertical-rl; max-height: 13em; transform: rotate(180deg) }
}
@media screen and (max-width: 640px) {
  .board.wide { display: none }
  .board.narrow { display: block }
}
@media print {
  @page { margin: 16mm }
  body { max-width: none; padding: 0; font-size: 10.5pt; print-color-adjust: exact; -webkit-print-color-adjust: exact }
  nav, details:not([open], .fold) { display: none }
  .fold::details-content { content-visibility: visible }
  .fold, section + .fold { margin: 0; border: 0 }
  .fold > summary { display: block; padding: 0; text-indent: 0; break-inside: avoid; break-after: avoid }
  .fold > summary h2 { display: block; margin: 1.8rem 0 .5rem; padding-bottom: .3rem;
    border-bottom: 1px solid var(--rule); color: var(--ink); font-size: 1.25rem }
  .fold > summary span { color: var(--ink); font-weight: 600 }
  .fold > p { break-after: avoid }
  .scorecard { grid-template-columns: repeat(3, 1fr) }
  html:has(.scorecard) { font-size: 13px }
  body:has(.scorecard) { font-size: 9.5pt }
  td:last-child, thead th:last-child { overflow-wrap: normal }
  h2, figcaption, .legend { break-after: avoid }
  figure, tr, footer { break-inside: avoid }
  figure:has(table) { break-inside: auto }
  .board { width: 92% }
  .shades { break-inside: avoid }
  .scrolls { overflow: visible }
  table { font-size: 8.5pt; overflow-wrap: anywhere }
  th:first-child, td:first-child { min-width: 5em }
  th, td { padding: .2rem .35rem }
  .figure { white-space: normal; overflow-wrap: normal }
}
)css";

}  // namespace lifesim::report::html
