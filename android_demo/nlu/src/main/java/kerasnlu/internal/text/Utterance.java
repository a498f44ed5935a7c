package kerasnlu.internal.text;

import java.util.ArrayList;
import java.util.List;

/** A text as words and pieces. */
public final class Utterance {
  public final String text;
  public final List<Word> words;

  /** Each word, folded. */
  public final List<String> folded;

  /** The pieces of all words, between the start piece and the end piece. */
  public final int[] pieceIds;

  /** The position of each word's first piece. */
  public final int[] firstPieces;

  /** Whether words past the limit were left out. */
  public final boolean truncated;

  Utterance(String text, List<Word> words, int[] pieceIds, int[] firstPieces, boolean truncated) {
    this.text = text;
    this.words = words;
    this.pieceIds = pieceIds;
    this.firstPieces = firstPieces;
    this.truncated = truncated;
    folded = folded(words);
  }

  /** The words from {@code start} to before {@code end}, as a list would hold them. */
  public String phrase(int start, int end) {
    return String.join(" ", folded.subList(start, end));
  }

  /** The same words as they were written. */
  public String text(int start, int end) {
    return text.substring(words.get(start).start, words.get(end - 1).end);
  }

  public int pieceCount(int word) {
    int end = word + 1 < firstPieces.length ? firstPieces[word + 1] : pieceIds.length - 1;
    return end - firstPieces[word];
  }

  static List<String> folded(List<Word> words) {
    List<String> folded = new ArrayList<>(words.size());
    for (Word word : words) {
      folded.add(word.folded);
    }
    return folded;
  }
}
