package kerasnlu;

import static java.util.Arrays.asList;
import static java.util.Collections.nCopies;
import static java.util.stream.Collectors.toList;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.List;
import kerasnlu.internal.text.Tokenizer;
import kerasnlu.internal.text.Utterance;
import kerasnlu.internal.text.WordPiece;
import org.junit.Test;

public final class TokenizerTest {
  private static final String[] VOCABULARY = "[CLS] [SEP] [UNK] play p ##l ##ing a ##a".split(" ");
  private static final int MAX_PIECES = 12;
  private static final int REACH = 32 * MAX_PIECES;

  private final Tokenizer tokenizer =
      new Tokenizer(Fixtures.CHARACTERS, new WordPiece(VOCABULARY, 2), 0, 1, MAX_PIECES);

  @Test
  public void wordsSliceTheCallersString() {
    assertEquals(asList("🎉", "Noor", "'", "s", "21", "c"), words(" 🎉\tNoor's 21c"));
    assertEquals(asList("बत्ती", "बुझाओ"), words("बत्ती बुझाओ"));
    assertEquals(asList("打", "开", "tv"), words("打开tv"));
    assertEquals(asList("Yo\u00adrk", "a", "b"), words("\u00adYo\u00adrk\u00ad a\ud800b\0"));
  }

  @Test
  public void piecesAreTheLongestMatches() {
    Utterance utterance = tokenizer.read("PLAYING pl plx");
    assertArrayEquals(new int[] {0, 3, 6, 4, 5, 2, 1}, utterance.pieceIds);
    assertArrayEquals(new int[] {1, 3, 5}, utterance.firstPieces);
  }

  @Test
  public void aWordOfOverAHundredLettersIsUnknown() {
    WordPiece wordPiece = new WordPiece(VOCABULARY, 2);
    assertEquals(100, wordPiece.split(repeat("a", 100)).length);
    assertArrayEquals(new int[] {2}, wordPiece.split(repeat("a", 101)));
  }

  @Test
  public void wordsPastTheLastPieceAreLeftOut() {
    assertFalse(tokenizer.read(repeat("a ", MAX_PIECES - 2)).truncated);
    Utterance utterance = tokenizer.read(repeat("a ", MAX_PIECES - 3) + "playing");
    assertTrue(utterance.truncated);
    assertEquals(MAX_PIECES - 3, utterance.words.size());
  }

  @Test
  public void theReachCountsCodePointsAndCutsNoWord() {
    String start = "🎉" + repeat(" ", REACH - 5);
    assertFalse(tokenizer.read(start + "play").truncated);
    assertTrue(tokenizer.read(start + "play ").truncated);
    assertEquals(asList("🎉", "play"), words(start + "play "));
    assertEquals(asList("🎉"), words(start + "playing"));
  }

  private List<String> words(String text) {
    return tokenizer.read(text).words.stream()
        .map(word -> text.substring(word.start, word.end))
        .collect(toList());
  }

  private static String repeat(String text, int count) {
    return String.join("", nCopies(count, text));
  }
}
