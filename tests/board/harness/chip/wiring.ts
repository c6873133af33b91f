import { GPIOPinState, type GPIOPin, type RP2040 } from "rp2040js";
import { PIN } from "../memory-map.js";
import type { Button } from "../parts/button.js";
import type { Led } from "../parts/led.js";
import type { Panel } from "../parts/panel.js";

/** Connects the parts to the pins. rp2040js works out no levels by itself, pull-ups included. */
export function wire(
  chip: RP2040,
  { button, led, panel }: { button: Button; led: Led; panel: Panel },
): void {
  const [sda, scl, buttonPin, ledPin] = [PIN.sda, PIN.scl, PIN.button, PIN.led].map(
    (n) => chip.gpio[n],
  );

  // The button only connects its pin to ground: without the internal pull-up it reads as pressed.
  button.onChange = follow(buttonPin, () => !button.closed && buttonPin.pullupEnabled);
  panel.onSdaChange = follow(sda, () => !panel.holdsSda && sda.value !== GPIOPinState.Low);
  follow(scl, () => scl.value !== GPIOPinState.Low);

  scl.addListener((state) => {
    if (state === GPIOPinState.Low) panel.sclPulsed();
  });
  ledPin.addListener((state) => led.drive(state === GPIOPinState.High));
}

/** Keeps a pin's input at `level()`, and returns a function to call when that may have changed. */
function follow(pin: GPIOPin, level: () => boolean): () => void {
  let last: boolean | undefined;
  // rp2040js latches an edge on every call, so it must hear of real changes only.
  const refresh = () => {
    const now = level();
    if (now !== last) pin.setInputValue(now);
    last = now;
  };
  pin.addListener(refresh);
  refresh();
  return refresh;
}
