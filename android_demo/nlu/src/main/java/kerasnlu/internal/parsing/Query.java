package kerasnlu.internal.parsing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kerasnlu.internal.text.Lists;
import kerasnlu.internal.text.Match;
import kerasnlu.internal.text.Pattern;
import kerasnlu.internal.text.Phonetics;
import kerasnlu.internal.text.SlotPattern;
import kerasnlu.internal.text.Utterance;

/** What the network is asked: an utterance, and what lists and patterns match in it. */
public final class Query {
  public final Utterance utterance;

  /** The lists as they were, since another thread may set one. */
  public final Lists lists;

  public final List<Match> matches;

  /** {@code meant} has the folded words, with any misspelt ones repaired. */
  private Query(Bundle bundle, Lists lists, Utterance utterance, List<String> meant) {
    this.utterance = utterance;
    this.lists = lists;
    matches = findMatches(bundle, meant);
  }

  public static Query read(Bundle bundle, Lists lists, String text) {
    return of(bundle, lists, bundle.tokenizer.read(text));
  }

  /** A stretch of the same text, read alone and with the same lists. */
  public Query between(Bundle bundle, int start, int end) {
    return of(bundle, lists, bundle.tokenizer.read(utterance.text, start, end));
  }

  private static Query of(Bundle bundle, Lists lists, Utterance utterance) {
    Query query = new Query(bundle, lists, utterance, utterance.folded);
    return bundle.speller == null ? query : query.respelled(bundle);
  }

  /** The words at which a listed entry follows straight on another of the same list. */
  public BitSet boundaries(Bundle bundle) {
    BitSet boundaries = new BitSet();
    Map<Integer, Integer> ends = new HashMap<>();
    for (Match match : matches) { // those of one list come in order
      // A common word, as in "kings of soul", must also have been a value.
      boolean isPlain =
          bundle.commonWords.contains(match.phrase)
              && !lists.get(match.list).seen.contains(match.phrase);
      boolean standsApart = isListed(match) && !isPlain;
      if (standsApart && Objects.equals(ends.put(match.list, match.end), match.start)) {
        boundaries.set(match.start);
      }
    }
    return boundaries;
  }

  /** Those among some words, less any that is an article and an amount: "a 50000 dollar". */
  public List<Pattern.Found> patternMatches(Bundle bundle, Pattern pattern, int start, int end) {
    List<Pattern.Found> kept = new ArrayList<>();
    for (Pattern.Found found : pattern.find(utterance.text, utterance.words.subList(start, end))) {
      if (found.end - found.start != 2 || !isAmount(bundle, start + found.start)) {
        kept.add(new Pattern.Found(start + found.start, start + found.end, found.value));
      }
    }
    return kept;
  }

  private boolean isAmount(Bundle bundle, int first) {
    Phonetics phonetics = bundle.phonetics;
    if (phonetics == null || first + 2 >= utterance.words.size()) {
      return false;
    }
    String counted = utterance.folded.get(first + 2);
    return phonetics.articles.contains(utterance.folded.get(first))
        && utterance.words.get(first).end < utterance.words.get(first + 1).start
        && (phonetics.units.containsKey(counted) || !bundle.knows(counted))
        && !phonetics.afterNames.contains(counted);
  }

  /** Whether the user listed it, which is not so of a training value or a pattern's match. */
  public boolean isListed(Match match) {
    return lists.get(match.list).listed.containsKey(match.phrase);
  }

  /** For each list, its leftmost longest entries and matches of its slot's pattern. */
  private List<Match> findMatches(Bundle bundle, List<String> words) {
    List<Match> plain = lists.match(words);
    List<Match> more = new ArrayList<>();
    if (bundle.phonetics != null) {
      List<String> parts = new ArrayList<>(words);
      parts.replaceAll(bundle.phonetics::part);
      for (int list = 0; list < bundle.labels.listNames.size(); list++) {
        if (lists.get(list).phonetic != null) {
          more.addAll(lists.get(list).phonetic.matches(list, parts));
        }
      }
      more.removeIf(match -> match.phrase.equals(phrase(words, match.start, match.end)));
    }
    for (Map.Entry<String, SlotPattern> given : bundle.patterns.entrySet()) {
      int list = bundle.labels.listNames.indexOf(given.getKey());
      for (Pattern.Found found :
          patternMatches(bundle, given.getValue().pattern, 0, words.size())) {
        more.add(new Match(list, found.start, found.end, phrase(words, found.start, found.end)));
      }
    }
    if (more.isEmpty()) {
      return plain;
    }
    // On the same words, an exact entry comes before those, and a training value after them.
    List<Match> all = new ArrayList<>(plain);
    all.removeIf(match -> !isListed(match));
    all.addAll(more);
    all.addAll(plain);
    return Match.leftmostLongest(all);
  }

  /** Gives each misspelt word the pieces of the word that was meant. The words stay as typed. */
  private Query respelled(Bundle bundle) {
    List<String> meant = new ArrayList<>(utterance.folded);
    for (int word = 0; word < meant.size(); word++) {
      // A word of one piece is a word of the language, though training may have lacked it.
      if (utterance.pieceCount(word) > 1 && !isMatched(word)) {
        meant.set(word, bundle.speller.repaired(meant.get(word)));
      }
    }
    Utterance repaired =
        meant.equals(utterance.folded) ? null : bundle.tokenizer.withPiecesOf(utterance, meant);
    return repaired == null ? this : new Query(bundle, lists, repaired, meant);
  }

  private static String phrase(List<String> words, int start, int end) {
    return String.join(" ", words.subList(start, end));
  }

  private boolean isMatched(int word) {
    return matches.stream().anyMatch(match -> match.start <= word && word < match.end);
  }
}
