package kerasnlu;

/** A run of words that fills a slot or matches an entry of a list. */
final class Span {
  /** The index of the slot or of the list. */
  final int label;

  /** The first word. */
  final int start;

  /** The word after the last. */
  final int end;

  Span(int label, int start, int end) {
    this.label = label;
    this.start = start;
    this.end = end;
  }
}
