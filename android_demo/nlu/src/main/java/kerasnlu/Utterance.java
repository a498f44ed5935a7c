package kerasnlu;

import java.util.List;
import kerasnlu.values.Word;

/** A text as words and pieces. */
final class Utterance {
  final String text;
  final List<Word> words;

  /** The pieces of all words, between the start piece and the end piece. */
  final int[] pieceIds;

  /** The position of each word's first piece. */
  final int[] firstPieces;

  /** Whether words past the limit were left out. */
  final boolean truncated;

  Utterance(String text, List<Word> words, int[] pieceIds, int[] firstPieces, boolean truncated) {
    this.text = text;
    this.words = words;
    this.pieceIds = pieceIds;
    this.firstPieces = firstPieces;
    this.truncated = truncated;
  }

  String phrase(Span span) {
    return Entries.phrase(words.subList(span.start, span.end));
  }
}
