package kerasnlu.values;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import kerasnlu.internal.values.Resolver;

/** The value that one slot's words have by themselves: "an hour and a half" is 5400. */
public final class Values {
  private Values() {}

  /**
   * A Long, a Double or an ISO 8601 String; null if the words don't say exactly one value.
   *
   * @param now what dates and times are relative to
   * @param offset what to append to a time, or null
   */
  public static Object resolve(
      String type, List<Word> words, LocalDateTime now, ZoneOffset offset) {
    return Resolver.resolve(type, words, now, offset);
  }
}
