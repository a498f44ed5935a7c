package kerasnlu.internal.values.context;

import java.util.List;
import kerasnlu.internal.text.Word;

/** Where a slot lies among the words of its request. */
public final class SlotWords {
  final String type;
  final int first;
  final int last;
  final String role;
  final String group;
  final List<Word> canonical;

  /**
   * @param type null for a slot with no type, whose words say nothing about the other slots
   * @param last one past its last word
   * @param canonical the words of a list's value, to be read in place of its own, or null
   */
  public SlotWords(
      String type, int first, int last, String role, String group, List<Word> canonical) {
    this.type = type;
    this.first = first;
    this.last = last;
    this.role = role;
    this.group = group;
    this.canonical = canonical;
  }

  boolean is(String wanted) {
    return wanted.equals(type);
  }
}
