package kerasnlu.internal.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the words of a text, then the pieces of each word. */
public final class Tokenizer {
  /** Text beyond this many code points for each piece of the limit is never looked at. */
  private static final int CODE_POINTS_PER_PIECE = 32;

  private final Characters characters;
  private final WordPiece wordPiece;
  private final int startId;
  private final int endId;
  private final int maxPieces;

  public Tokenizer(
      Characters characters, WordPiece wordPiece, int startId, int endId, int maxPieces) {
    this.characters = characters;
    this.wordPiece = wordPiece;
    this.startId = startId;
    this.endId = endId;
    this.maxPieces = maxPieces;
  }

  public Utterance read(String text) {
    return read(text, 0, text.length());
  }

  /** Reads a stretch of {@code text} as if it were all. Offsets are into the whole text. */
  public Utterance read(String text, int start, int end) {
    int reach = reach(text, start, end);
    boolean truncated = reach < end;
    // One more code point shows whether the last word ends at the reach or is cut by it.
    String seen = text.substring(start, truncated ? text.offsetByCodePoints(reach, 1) : end);

    List<Word> words = new ArrayList<>();
    int[] firstPieces = new int[Math.min(maxPieces, reach - start)];
    int[] pieceIds = new int[maxPieces];
    int count = 0;
    pieceIds[count++] = startId;
    Word word = characters.nextWord(seen, 0);
    for (; word != null; word = characters.nextWord(seen, word.end)) {
      int[] pieces = wordPiece.split(word.folded);
      if (count + pieces.length >= maxPieces || start + word.end > reach) {
        truncated = true;
        break;
      }
      firstPieces[words.size()] = count;
      words.add(start == 0 ? word : new Word(word.folded, start + word.start, start + word.end));
      System.arraycopy(pieces, 0, pieceIds, count, pieces.length);
      count += pieces.length;
    }
    pieceIds[count++] = endId;
    firstPieces = Arrays.copyOf(firstPieces, words.size());
    return new Utterance(text, words, Arrays.copyOf(pieceIds, count), firstPieces, truncated);
  }

  /** {@code utterance} with the pieces of other words, or null if those pass the limit. */
  public Utterance withPiecesOf(Utterance utterance, List<String> words) {
    int[] firstPieces = new int[words.size()];
    int[] pieceIds = new int[maxPieces];
    int count = 0;
    pieceIds[count++] = startId;
    for (int word = 0; word < firstPieces.length; word++) {
      int[] pieces = wordPiece.split(words.get(word));
      if (count + pieces.length >= maxPieces) {
        return null;
      }
      firstPieces[word] = count;
      System.arraycopy(pieces, 0, pieceIds, count, pieces.length);
      count += pieces.length;
    }
    pieceIds[count++] = endId;
    pieceIds = Arrays.copyOf(pieceIds, count);
    return new Utterance(
        utterance.text, utterance.words, pieceIds, firstPieces, utterance.truncated);
  }

  public boolean isPiece(String word) {
    return wordPiece.has(word);
  }

  /** Where the first word from {@code start} on ends, or else what may be read from there. */
  public int pastFirstWord(String text, int start) {
    String seen = text.substring(start, reach(text, start, text.length()));
    Word word = characters.nextWord(seen, 0);
    return start + (word == null ? seen.length() : word.end);
  }

  /** Where the part of a stretch that may be read ends. */
  private int reach(String text, int start, int limit) {
    int end = start;
    for (int left = maxPieces * CODE_POINTS_PER_PIECE; left > 0 && end < limit; left--) {
      end += Character.charCount(text.codePointAt(end));
    }
    return end;
  }
}
