package kerasnlu.internal.decoding;

import static java.lang.Math.log;
import static java.util.stream.Collectors.toList;
import static kerasnlu.internal.parsing.Constants.SURE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kerasnlu.internal.decoding.Lookup.Reading;
import kerasnlu.internal.parsing.Bundle;
import kerasnlu.internal.text.Entries;
import kerasnlu.internal.text.Match;
import kerasnlu.internal.text.Names;
import kerasnlu.internal.text.Names.Difference;
import kerasnlu.internal.text.PhoneticList.Near;
import kerasnlu.internal.text.Phonetics;

/** Candidates for the entries that some words sound like: "thin cross" for "thin crust". */
public final class Sounds {
  // runtime/decoding/sounds.py says what each of these is for.
  private static final int MAX_WORDS = 5;
  private static final double FOR_SOUND = 1.3;
  private static final double MAX_COST = 8;
  private static final double OTHER_SLOT = 0.3;
  private static final double COMMON_ODDS = 0.01;
  private static final double RARE_ODDS = 0.2;
  private static final int SHORT = 3;
  private static final int NAME_LEAD = 2;
  private static final double NEAR_FACTOR = 0.75;
  private static final double NAME_FACTOR = 0.45;
  private static final double FOR_DISTANCE = 1.75;

  private final Lattice lattice;
  private final Lookup lookup;
  private final Bundle bundle;
  private final Phonetics phonetics;
  private final List<String> words;
  private final BitSet insides = new BitSet();

  /** What each candidate stands for. */
  public final Map<Span, Reading> readings = new HashMap<>();

  /** The listed phrase of each candidate whose words only sound like it. */
  public final Map<Span, String> phrases = new HashMap<>();

  /** The spans that may be an entry, and may as well be another entry or a new name. */
  public final Set<Span> undecided = new HashSet<>();

  public Sounds(Lattice lattice, Lookup lookup) {
    this.lattice = lattice;
    this.lookup = lookup;
    bundle = lookup.bundle;
    phonetics = bundle.phonetics;
    words = lookup.utterance.folded;
  }

  /** Tries the short runs that hold a doubtful word, and don't begin or end with punctuation. */
  public void propose(BitSet slots, BitSet ignored) {
    BitSet skipped = (BitSet) ignored.clone();
    for (Span span : lattice.tagged) {
      insides.set(span.start + 1, span.end);
      if (bundle.textSlots.get(span.slot)) {
        skipped.set(span.start, span.end);
      }
    }
    BitSet doubtful = doubtfulWords();
    for (int start = 0; start < words.size(); start++) {
      int limit = isSaid(start) ? Math.min(start + MAX_WORDS, words.size()) : start;
      for (int last = start; last < limit && !skipped.get(last); last++) {
        boolean endsWell = isSaid(last) || phonetics.units.containsKey(words.get(last));
        if (endsWell && !doubtful.get(start, last + 1).isEmpty()) {
          for (int slot : slots.stream().toArray()) {
            propose(new Span(start, last + 1, slot));
          }
        }
      }
    }
  }

  private void propose(Span span) {
    if (!lookup.entries(span.slot).closed && (insides.get(span.start) || insides.get(span.end))) {
      return; // "chris knight" is a new name, though the list has "night"
    }
    double most = -span.words().mapToDouble(word -> log(lattice.outside(word))).sum();
    double score = span.words().mapToDouble(word -> log(odds(word, span.slot))).sum();
    if (score < most - MAX_COST) {
      return;
    }
    score = Math.max(score, lattice.scores.getOrDefault(span, score));
    Object same = lookup.listed(span);
    if (same == null) {
      proposeNearest(span, score);
    } else if (lookup.query.matches.stream()
        .noneMatch(m -> m.start == span.start && m.end == span.end)) {
      int size = Phonetics.size(phonetics.sound(words.subList(span.start, span.end)));
      lattice.scores.put(span, score + FOR_SOUND * size);
      readings.put(span, new Reading(span, same, 1, true));
    }
  }

  /** Adds the one entry that these words sound most like. */
  private void proposeNearest(Span span, double score) {
    Entries entries = lookup.entries(span.slot);
    List<String> said = words.subList(span.start, span.end);
    List<Near> near = entries.phonetic.near(phonetics.sound(said));
    near.removeIf(one -> !mayBe(said, one));
    if (near.isEmpty() || entries.phonetic.isAmbiguous(said)) {
      return;
    }
    Near best = near.get(0);
    boolean isName = Names.isName(best.value);
    double factor = Math.min(NEAR_FACTOR, 1 - FOR_DISTANCE * best.edits / best.size);
    // A word of the language is what it is, unless only the list's entries will do.
    boolean isWord = said.size() == 1 && bundle.isWord(said.get(0));
    boolean isOpen = isName || !entries.closed;
    if (isWord && ((best.edits > 0 && isOpen) || lookup.isCarrier(span.slot, said))) {
      return;
    }
    Near rival =
        near.stream().filter(one -> !one.value.equals(best.value)).findFirst().orElse(null);
    List<String> entry = phonetics.parts(wordsOf(best.phrase));
    Difference change = Names.difference(phonetics.parts(said), entry, best.edits == 0);
    if ((rival != null && rival.edits <= best.edits + (isName ? NAME_LEAD : 0))
        || (change == Difference.NAME && (isName || entry.size() == 1))) {
      undecided.add(span);
      return;
    }
    if (rival != null) {
      factor /= 1 + Math.exp(FOR_SOUND * (rival.surplus - best.surplus));
    }
    factor = isName && change != Difference.SLIP ? Math.min(factor, NAME_FACTOR) : factor;
    lattice.scores.put(span, score + FOR_SOUND * best.surplus);
    readings.put(span, new Reading(span, best.value, factor, true));
    phrases.put(span, best.phrase);
  }

  /** Not with another number, nor with a word at one end that only takes the sounds apart. */
  private boolean mayBe(List<String> said, Near near) {
    List<String> entry = wordsOf(near.phrase);
    if (near.edits > 0 && !numbers(said).isEmpty() && !numbers(said).equals(numbers(entry))) {
      return false;
    }
    for (int first = 0; first < 2; first++) {
      String fewer = phonetics.sound(said.subList(first, said.size() - 1 + first));
      if (Phonetics.editDistance(fewer, phonetics.sound(entry)) < near.edits) {
        return false;
      }
    }
    return true;
  }

  /** Those in no entry that are rare, or might be in a slot, or stand beside an entry. */
  private BitSet doubtfulWords() {
    BitSet exact = new BitSet();
    for (Match match : lookup.query.matches) {
      String said = phonetics.key(words.subList(match.start, match.end)); // perhaps misspelt
      if (lookup.query.isListed(match) && said.equals(phonetics.key(wordsOf(match.phrase)))) {
        exact.set(match.start, match.end);
      }
    }
    BitSet doubtful = new BitSet();
    for (int word = 0; word < words.size(); word++) {
      boolean isBeside = (word > 0 && exact.get(word - 1)) || exact.get(word + 1);
      boolean isPlain =
          bundle.commonWords.contains(words.get(word))
              && !(isBeside && Phonetics.size(words.get(word)) > SHORT)
              && lattice.outside(word) >= SURE;
      doubtful.set(word, isSaid(word) && !exact.get(word) && !isPlain);
    }
    return doubtful;
  }

  /** How much the network expects the slot at this word, against its being outside. */
  private double odds(int word, int slot) {
    double mass = lattice.mass(word, slot);
    double outside = lattice.outside(word);
    double least = bundle.commonWords.contains(words.get(word)) ? COMMON_ODDS : RARE_ODDS;
    least = isSaid(word) ? least : 1; // punctuation is silent
    return (mass + OTHER_SLOT * Math.max(1 - outside - mass, 0)) / outside + least;
  }

  private boolean isSaid(int word) {
    return !phonetics.part(words.get(word)).isEmpty();
  }

  private String numbers(List<String> some) {
    return phonetics.key(some.stream().filter(phonetics::isNumber).collect(toList()));
  }

  private static List<String> wordsOf(String phrase) {
    return Arrays.asList(phrase.split(" ", -1));
  }
}
