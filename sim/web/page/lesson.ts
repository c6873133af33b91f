/** One decision with its numbers in the equation, and the settings of the rule. */

import { byId, count, find, onChange, repeat, value, write } from "./dom.js";
import { reasonFor } from "./notices.js";
import type { Report, Rule, Step, Update } from "./protocol.js";
import type { Runs } from "./runs.js";

const TABLES = { fine: "The table", habit: "The habit" };

function showUpdate(copy: HTMLElement, update: Update): void {
  const { table, cell, action } = update;
  copy.dataset.table = table;
  copy.classList.toggle("changed", update.after !== update.before);
  write(find("h3", HTMLElement, copy), `${TABLES[table]}: Q(${count(cell)}, ${action})`);
  write(find(".look-ahead", HTMLElement, copy), update.lookAhead);
  write(find(".meaning", HTMLElement, copy), update.meaning);
  for (const term of copy.querySelectorAll("data")) {
    const number = update[term.className as keyof Update] as number;
    term.value = String(number);
    write(term, value(number));
  }
}

export function lesson(runs: Runs): (report: Report) => void {
  const form = find("#rule", HTMLFormElement);
  const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;
  const complain = (text: string) => write(byId("rule-problem"), text);
  let rule: Rule | undefined;
  /** A field is the visitor's from the first key until they enter it or leave it. */
  let edited: EventTarget | null = null;
  const showRule = () => {
    for (const [name, text] of rule?.fields ?? []) {
      const input = field(name);
      if (input !== edited || input !== document.activeElement) input.value = text;
    }
    for (const [name, text] of rule?.usual ?? []) field(name).placeholder = text || "by visits";
    write(byId("about"), rule?.about ?? "");
    complain("");
  };

  form.onsubmit = (event) => event.preventDefault();
  form.oninput = ({ target }) => (edited = target);
  form.onchange = ({ target }) => {
    edited = null;
    const { name, value } = target as HTMLInputElement;
    runs
      .choose([[name, value]])
      .then(showRule, (error: unknown) => complain(`Not changed: ${reasonFor(error)}.`));
  };

  const showRun = onChange(([latest]: [Rule, string | null]) => {
    rule = latest;
    showRule();
  });
  const showStep = onChange((step: Step | null) => {
    byId("unstepped").hidden = step !== null;
    byId("stepped").hidden = step === null;
    write(byId("decision"), `Decision ${count(step?.decision ?? 0)}.`);
    write(byId("step-story"), step?.story ?? "");
    repeat(byId("updates"), step?.updates ?? [], showUpdate);
  });
  return (report) => {
    showRun([report.rule, report.address]);
    showStep(report.step);
  };
}
