package kerasnlu.internal.text;

/** A folded word, with its place in the text. */
public final class Word {
  public final String folded;
  public final int start;
  public final int end;

  public Word(String folded, int start, int end) {
    this.folded = folded;
    this.start = start;
    this.end = end;
  }
}
