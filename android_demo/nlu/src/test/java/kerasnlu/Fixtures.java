package kerasnlu;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import kerasnlu.internal.text.Characters;

/** What the tests share. Any model will do that has slots and two or more intents. */
final class Fixtures {
  /** Tables for the scripts and punctuation in the tests, from the JDK's Unicode database. */
  static final Characters CHARACTERS = characters();

  private Fixtures() {}

  /** The file that the build names in the system property {@code kerasnlu.<name>}. */
  static Path path(String name) {
    String key = "kerasnlu." + name;
    return Paths.get(requireNonNull(System.getProperty(key), key));
  }

  static byte[] model() throws IOException {
    return Files.readAllBytes(path("model"));
  }

  private static Characters characters() {
    int[] codes = IntStream.rangeClosed(0, 0x10000).toArray();
    StringBuilder classes = new StringBuilder();
    Map<Integer, String> foldings = new HashMap<>();
    for (int code : codes) {
      classes.append(classOf(code));
      String folded = Normalizer.normalize(new String(codes, code, 1), Normalizer.Form.NFKD);
      foldings.put(code, folded.toLowerCase(Locale.ROOT));
    }
    foldings.put((int) '’', "'");
    foldings.put((int) '−', "-");
    foldings.put(0xad, "");
    return new Characters(codes, classes.toString(), foldings);
  }

  private static char classOf(int code) {
    switch (Character.getType(code)) {
      case Character.SPACE_SEPARATOR:
      case Character.CONTROL:
      case Character.SURROGATE:
        return ' ';
      case Character.FORMAT:
        return 'I';
      case Character.NON_SPACING_MARK:
      case Character.COMBINING_SPACING_MARK:
        return 'M';
      case Character.DECIMAL_DIGIT_NUMBER:
        return 'D';
      default:
        boolean isLetter = code <= 0xffff && Character.isLetter(code);
        return Character.isIdeographic(code) ? 'U' : isLetter ? 'L' : 'S';
    }
  }
}
