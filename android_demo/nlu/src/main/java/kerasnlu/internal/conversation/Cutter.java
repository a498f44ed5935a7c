package kerasnlu.internal.conversation;

import static java.util.Collections.singletonList;
import static kerasnlu.internal.conversation.Cues.LIKELY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import kerasnlu.internal.decoding.Labels;
import kerasnlu.internal.parsing.Bundle;
import kerasnlu.internal.parsing.Conversation;
import kerasnlu.internal.parsing.Cue;
import kerasnlu.internal.parsing.Query;
import kerasnlu.internal.parsing.Scores;
import kerasnlu.internal.text.Word;

/** Cuts one text into its requests. */
public final class Cutter {
  /** What the parser makes of a part. */
  public interface Judge {
    boolean isAnswer(Part part);

    double confidence(Part part);
  }

  private final Bundle bundle;
  private final Conversation rules;
  private final Part whole;
  private final Function<Query, Scores> network;
  private final BitSet expected;
  private final Judge judge;
  private final Map<List<Integer>, Part> scored = new HashMap<>();

  /** {@code expected} has the slots that were asked for. */
  public Cutter(
      Bundle bundle, Part whole, Function<Query, Scores> network, BitSet expected, Judge judge) {
    this.bundle = bundle;
    this.whole = whole;
    this.network = network;
    this.expected = expected;
    this.judge = judge;
    rules = bundle.conversation;
  }

  /** A text that is too long is read in windows that overlap. */
  public List<Part> parts() {
    List<Part> done = new ArrayList<>();
    Part unfinished = null; // a request that runs past its window
    for (Part window = whole; ; ) {
      List<Part> parts = split(window);
      Part last = parts.get(parts.size() - 1);
      boolean isLast = !window.query.utterance.truncated || endsInFreeText(last);
      if (unfinished != null && (isLast || parts.size() > 1)) {
        int end = parts.get(0).end;
        parts.set(0, new Part(unfinished.start, end, unfinished.query, unfinished.scores));
        unfinished = null;
      }
      done.addAll(parts.subList(0, parts.size() - (isLast ? 0 : 1)));
      if (isLast) {
        return done;
      }
      if (parts.size() == 1 && unfinished == null && window.hasWords()) {
        unfinished = window;
      }
      window = score(parts.size() > 1 ? last.start : middle(window), whole.end);
      scored.clear();
    }
  }

  private int middle(Part window) {
    List<Word> words = window.query.utterance.words;
    return words.size() > 1
        ? words.get(words.size() / 2).start
        : bundle.tokenizer.pastFirstWord(window.query.utterance.text, window.start);
  }

  private boolean endsInFreeText(Part part) {
    float[][] tags = part.scores.tags;
    return part.hasWords()
        && bundle.textSlots.stream()
            .anyMatch(slot -> tags[tags.length - 1][Labels.inside(slot)] > LIKELY);
  }

  /** Drops the weakest cut that its parts don't bear out, until none is left to drop. */
  private List<Part> split(Part stretch) {
    List<Cut> cuts = Cut.possible(bundle, stretch);
    while (!cuts.isEmpty()) {
      List<Part> parts = between(cuts, stretch);
      Cut weakest = null;
      for (int index = 0; index < cuts.size(); index++) {
        Cut cut = cuts.get(index);
        boolean isWeaker = weakest == null || cut.chance < weakest.chance;
        if (isWeaker && !stands(cut, stretch.cues, parts.get(index), parts.get(index + 1))) {
          weakest = cut;
        }
      }
      if (!cuts.remove(weakest)) {
        List<Part> pieces = new ArrayList<>();
        for (Part part : parts) { // one that is too long is the next window, and is cut then
          pieces.addAll(part.query.utterance.truncated ? singletonList(part) : split(part));
        }
        return pieces;
      }
    }
    return new ArrayList<>(singletonList(stretch));
  }

  private List<Part> between(List<Cut> cuts, Part stretch) {
    List<Word> words = stretch.query.utterance.words;
    List<Part> parts = new ArrayList<>();
    int start = words.get(0).start;
    for (Cut cut : cuts) {
      parts.add(score(start, words.get(cut.end - 1).end));
      start = words.get(cut.start).start;
    }
    boolean goesOn = stretch.query.utterance.truncated;
    parts.add(score(start, goesOn ? stretch.end : words.get(words.size() - 1).end));
    return parts;
  }

  private boolean stands(Cut cut, Cues cues, Part before, Part after) {
    for (Part part : Arrays.asList(before, after)) {
      boolean isKnown = part.scores.inScope >= bundle.threshold;
      int edge = part == before ? cut.end - 1 : cut.start;
      if (!isKnown && cues.chance(edge, Cue.UNREAD) > rules.unread[0]) {
        return false; // a condition stays with its request
      }
      // Values with no action are the rest of a list, unless they were asked for.
      if (isValues(part) && (!judge.isAnswer(part) || (part == after && fills(before)))) {
        return false;
      }
    }
    double needed = (cut.end < cut.start ? rules.joinedCut : rules.unjoinedCut)[1];
    if (cut.chance >= needed) {
      return true;
    }
    // Half of a request is seldom a sure one, so two sure parts make up for a weak cue.
    double weaker = Math.min(judge.confidence(before), judge.confidence(after));
    return odds(cut.chance) * Math.pow(odds(weaker), 2) >= odds(needed);
  }

  private static double odds(double chance) {
    return chance / Math.max(1 - chance, 1e-4);
  }

  private boolean fills(Part part) {
    return isValues(part)
        || Arrays.stream(part.scores.tags)
            .anyMatch(word -> expected.stream().anyMatch(s -> word[Labels.begin(s)] > LIKELY));
  }

  private static boolean isValues(Part part) {
    return part.cues.shareOf(Cue.ANSWER) > LIKELY;
  }

  private Part score(int start, int end) {
    return scored.computeIfAbsent(
        Arrays.asList(start, end),
        bounds -> {
          Query query = whole.query.between(bundle, start, end);
          return new Part(start, end, query, network.apply(query));
        });
  }
}
