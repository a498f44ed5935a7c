package kerasnlu;

import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;

/**
 * The context of a parse. Instances are immutable.
 *
 * <pre>{@code
 * nlu.parse("pause", ParseOptions.DEFAULT.withIntents("Pause", "Stop"));
 * }</pre>
 */
public final class ParseOptions {
  /** Any intent, the model's own threshold, and the local clock. */
  public static final ParseOptions DEFAULT =
      new ParseOptions(null, null, null, null, Collections.emptySet());

  // Each is null until it is set.
  final Set<String> intents;
  final Double threshold;
  final LocalDateTime now;
  final ZoneOffset offset;

  final Set<String> expect;

  private ParseOptions(
      Set<String> intents,
      Double threshold,
      LocalDateTime now,
      ZoneOffset offset,
      Set<String> expect) {
    this.intents = intents;
    this.threshold = threshold;
    this.now = now;
    this.offset = offset;
    this.expect = expect;
  }

  /** Chooses among these intents only, and rejects a request for another. */
  public ParseOptions withIntents(String... intents) {
    return withIntents(Arrays.asList(intents));
  }

  /** Chooses among these intents only, and rejects a request for another. */
  public ParseOptions withIntents(Collection<String> intents) {
    if (intents.isEmpty()) {
      throw new IllegalArgumentException("intents must hold one or more names");
    }
    return new ParseOptions(new LinkedHashSet<>(intents), threshold, now, offset, expect);
  }

  /** Names the slots that the user was just asked for, so that a bare answer fills them. */
  public ParseOptions withExpect(String... slots) {
    return withExpect(Arrays.asList(slots));
  }

  /** Names the slots that the user was just asked for, so that a bare answer fills them. */
  public ParseOptions withExpect(Collection<String> slots) {
    return new ParseOptions(intents, threshold, now, offset, new LinkedHashSet<>(slots));
  }

  /**
   * Rejects an utterance whose {@link Result#inScope} is lower, in place of the model's own
   * thresholds. Zero accepts all.
   */
  public ParseOptions withThreshold(double threshold) {
    if (!(threshold >= 0 && threshold <= 1)) {
      throw new IllegalArgumentException(
          "the threshold must be a number from 0 to 1, not " + threshold);
    }
    return new ParseOptions(intents, threshold, now, offset, expect);
  }

  /** Counts dates and times from this moment. */
  public ParseOptions withNow(LocalDateTime now) {
    return new ParseOptions(intents, threshold, Objects.requireNonNull(now, "now"), null, expect);
  }

  /** Counts dates and times from this moment, and gives each time its offset. */
  public ParseOptions withNow(OffsetDateTime now) {
    return new ParseOptions(intents, threshold, now.toLocalDateTime(), now.getOffset(), expect);
  }

  /** Whether the caller has switched rejection off. */
  boolean acceptsAll() {
    return threshold != null && threshold == 0;
  }
}
