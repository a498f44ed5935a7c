package kerasnlu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kerasnlu.values.Word;

/** Finds the words of a text, then the pieces of each word. */
final class Tokenizer {
  /** Text beyond this many code points for each piece of the limit is never looked at. */
  private static final int CODE_POINTS_PER_PIECE = 32;

  private final Characters characters;
  private final WordPiece wordPiece;
  private final int startId;
  private final int endId;
  private final int maxPieces;

  Tokenizer(Characters characters, WordPiece wordPiece, int startId, int endId, int maxPieces) {
    this.characters = characters;
    this.wordPiece = wordPiece;
    this.startId = startId;
    this.endId = endId;
    this.maxPieces = maxPieces;
  }

  Utterance read(String text) {
    int reach = reach(text);
    boolean truncated = reach < text.length();
    // One more code point shows whether the last word ends at the reach or is cut by it.
    String seen = truncated ? text.substring(0, text.offsetByCodePoints(reach, 1)) : text;

    List<Word> words = new ArrayList<>();
    int[] firstPieces = new int[Math.min(maxPieces, reach)];
    int[] pieceIds = new int[maxPieces];
    int count = 0;
    pieceIds[count++] = startId;
    Word word = characters.nextWord(seen, 0);
    for (; word != null; word = characters.nextWord(seen, word.end)) {
      int[] pieces = wordPiece.split(word.folded);
      if (count + pieces.length >= maxPieces || word.end > reach) {
        truncated = true;
        break;
      }
      firstPieces[words.size()] = count;
      words.add(word);
      System.arraycopy(pieces, 0, pieceIds, count, pieces.length);
      count += pieces.length;
    }
    pieceIds[count++] = endId;
    firstPieces = Arrays.copyOf(firstPieces, words.size());
    return new Utterance(text, words, Arrays.copyOf(pieceIds, count), firstPieces, truncated);
  }

  /** The length of the part of {@code text} that may be read. */
  private int reach(String text) {
    int end = 0;
    for (int left = maxPieces * CODE_POINTS_PER_PIECE; left > 0 && end < text.length(); left--) {
      end += Character.charCount(text.codePointAt(end));
    }
    return end;
  }
}
