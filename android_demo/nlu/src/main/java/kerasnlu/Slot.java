package kerasnlu;

/** One filled slot. {@code result.text.substring(start, end)} always equals {@code text}. */
public final class Slot {
  public final String name;
  public final String text;

  /**
   * The canonical value from a list, the resolved value of a typed slot, or else the text. It is a
   * {@link String}, a {@link Long} or a {@link Double}.
   */
  public final Object value;

  /** The index of the first character, in UTF-16 units. */
  public final int start;

  /** The index after the last character. */
  public final int end;

  /** The chance that this slot's name and bounds are right. */
  public final double confidence;

  /** The role that the data gave this slot, or null. */
  public final String role;

  /** The group that the data gave this slot, or null. */
  public final String group;

  Slot(Labels.SlotLabel label, String text, Object value, int start, double confidence) {
    this.name = label.name;
    this.text = text;
    this.value = value;
    this.start = start;
    this.end = start + text.length();
    this.confidence = confidence;
    this.role = label.role;
    this.group = label.group;
  }

  @Override
  public String toString() {
    return name + "=" + value;
  }
}
