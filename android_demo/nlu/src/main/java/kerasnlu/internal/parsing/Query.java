package kerasnlu.internal.parsing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import kerasnlu.internal.text.Lists;
import kerasnlu.internal.text.Match;
import kerasnlu.internal.text.Pattern;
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
  public BitSet seams() {
    BitSet seams = new BitSet();
    for (Match one : matches) {
      for (Match next : matches) {
        if (one.list == next.list && one.end == next.start && isListed(one) && isListed(next)) {
          seams.set(next.start);
        }
      }
    }
    return seams;
  }

  /** Whether the user listed it, which is not so of a training value or a pattern's match. */
  boolean isListed(Match match) {
    return lists.get(match.list).listed.containsKey(match.phrase);
  }

  /** For each list, its leftmost longest entries and matches of its slot's pattern. */
  private List<Match> findMatches(Bundle bundle, List<String> words) {
    List<Match> plain = lists.match(words);
    List<Match> more = new ArrayList<>();
    if (bundle.hearing != null) {
      List<String> parts = new ArrayList<>(words);
      parts.replaceAll(bundle.hearing::part);
      for (int list = 0; list < bundle.labels.listNames.size(); list++) {
        if (lists.get(list).heard != null) {
          more.addAll(lists.get(list).heard.matches(list, parts));
        }
      }
      more.removeIf(match -> match.phrase.equals(phrase(words, match.start, match.end)));
    }
    for (Map.Entry<String, SlotPattern> given : bundle.patterns.entrySet()) {
      int list = bundle.labels.listNames.indexOf(given.getKey());
      for (Pattern.Found found : given.getValue().pattern.find(utterance.text, utterance.words)) {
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
