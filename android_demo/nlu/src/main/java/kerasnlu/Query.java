package kerasnlu;

import java.util.List;

/** An utterance with its list matches. It keeps the lists, since another thread may set one. */
final class Query {
  final Utterance utterance;
  final Lists lists;
  final List<Span> matches;

  Query(Utterance utterance, Lists lists) {
    this.utterance = utterance;
    this.lists = lists;
    matches = lists.match(utterance.words);
  }
}
