package kerasnlu.internal.values.context;

/** What a slot means in its request. The fields are those of {@link kerasnlu.Slot}. */
public final class Resolved {
  /** Null if the slot has no type, or its words don't say exactly one value. */
  public final Object value;

  public final boolean relative;
  public final Number change;

  public Resolved(Object value, boolean relative, Number change) {
    this.value = value;
    this.relative = relative;
    this.change = change;
  }

  public Resolved(Object value) {
    this(value, false, null);
  }
}
