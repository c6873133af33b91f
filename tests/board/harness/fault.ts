/** Something the firmware did that would crash or corrupt a real board. */
export class Fault extends Error {
  override name = "Fault";
}
