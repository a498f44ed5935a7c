package kerasnlu.internal.values;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An immutable run of tokens. As in Python, a negative index counts from the end and a slice stops
 * at the ends. A token beyond the ends is "", which no table of tokens holds.
 */
public final class Tokens implements Iterable<String> {
  private final List<String> tokens;

  Tokens(List<String> tokens) {
    this.tokens = tokens;
  }

  public static Tokens of(String... tokens) {
    return new Tokens(Arrays.asList(tokens));
  }

  /** Whether a token is one or more of the digits 0 to 9. */
  static boolean isDigits(String token) {
    for (int index = 0; index < token.length(); index++) {
      if (token.charAt(index) < '0' || token.charAt(index) > '9') {
        return false;
      }
    }
    return !token.isEmpty();
  }

  public int size() {
    return tokens.size();
  }

  public boolean isEmpty() {
    return tokens.isEmpty();
  }

  /** Whether these are exactly the tokens. */
  public boolean are(String... expected) {
    return tokens.equals(Arrays.asList(expected));
  }

  public String get(int index) {
    int place = index < 0 ? size() + index : index;
    return place >= 0 && place < size() ? tokens.get(place) : "";
  }

  /** The token if there is exactly one, or else "". */
  String only() {
    return size() == 1 ? get(0) : "";
  }

  Tokens from(int start) {
    return new Tokens(tokens.subList(clamp(start), size()));
  }

  Tokens upTo(int end) {
    return new Tokens(tokens.subList(0, clamp(end)));
  }

  Tokens plus(Tokens more) {
    List<String> all = new ArrayList<>(tokens);
    all.addAll(more.tokens);
    return new Tokens(all);
  }

  Tokens map(UnaryOperator<String> change) {
    List<String> changed = new ArrayList<>(tokens);
    changed.replaceAll(change);
    return new Tokens(changed);
  }

  boolean startsWith(Tokens start) {
    return upTo(start.size()).tokens.equals(start.tokens);
  }

  int indexOf(String token) {
    return tokens.indexOf(token);
  }

  int lastIndexOf(String token) {
    return tokens.lastIndexOf(token);
  }

  /** The index of the first token that is wanted, or -1. */
  public int find(Collection<String> wanted) {
    for (int index = 0; index < size(); index++) {
      if (wanted.contains(get(index))) {
        return index;
      }
    }
    return -1;
  }

  public Tokens withoutLeading(Collection<String> unwanted) {
    return unwanted.contains(get(0)) ? from(1).withoutLeading(unwanted) : this;
  }

  public Tokens withoutTrailing(Collection<String> unwanted) {
    return unwanted.contains(get(-1)) ? upTo(-1).withoutTrailing(unwanted) : this;
  }

  /** Without the last token, if it is this one. */
  Tokens withoutLast(String token) {
    return get(-1).equals(token) ? upTo(-1) : this;
  }

  boolean has(String token) {
    return tokens.contains(token);
  }

  public Tokens without(Collection<String> unwanted) {
    List<String> kept = new ArrayList<>(tokens);
    kept.removeAll(unwanted);
    return new Tokens(kept);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Tokens && tokens.equals(((Tokens) other).tokens);
  }

  @Override
  public int hashCode() {
    return tokens.hashCode();
  }

  @Override
  public Iterator<String> iterator() {
    return tokens.iterator();
  }

  private int clamp(int index) {
    return index < 0 ? Math.max(size() + index, 0) : Math.min(index, size());
  }
}
