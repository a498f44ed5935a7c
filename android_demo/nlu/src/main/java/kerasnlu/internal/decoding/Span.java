package kerasnlu.internal.decoding;

import java.util.Objects;

/** A run of words that fills a slot. */
public final class Span {
  /** The index of the slot. */
  public final int label;

  /** The first word. */
  public final int start;

  /** The word after the last. */
  public final int end;

  public Span(int label, int start, int end) {
    this.label = label;
    this.start = start;
    this.end = end;
  }

  public boolean holds(Span other) {
    return start <= other.start && other.end <= end;
  }

  public boolean overlaps(Span other) {
    return start < other.end && other.start < end;
  }

  @Override
  public boolean equals(Object object) {
    if (!(object instanceof Span)) {
      return false;
    }
    Span other = (Span) object;
    return label == other.label && start == other.start && end == other.end;
  }

  @Override
  public int hashCode() {
    return Objects.hash(label, start, end);
  }
}
