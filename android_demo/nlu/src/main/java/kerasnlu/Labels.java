package kerasnlu;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * The intents, slots and tags that a model knows. Tag 0 is outside any slot; slot k begins with tag
 * 2k + 1 and goes on with 2k + 2.
 */
final class Labels {
  static final class SlotLabel {
    final String name;
    final String role;
    final String group;

    /** The index of its list. Slots that differ only in role or group share one. */
    final int list;

    SlotLabel(String name, String role, String group, int list) {
      this.name = name;
      this.role = role;
      this.group = group;
      this.list = list;
    }
  }

  final List<String> intents;
  final List<String> listNames;
  final SlotLabel[] slots;
  final int tagCount;

  /** For each intent, the slots that it had in training. A model of slots alone has one set. */
  final BitSet[] intentSlots;

  Labels(List<String> intents, List<String> listNames, SlotLabel[] slots, BitSet[] intentSlots) {
    this.intents = Collections.unmodifiableList(intents);
    this.listNames = Collections.unmodifiableList(listNames);
    this.slots = slots;
    this.intentSlots = intentSlots;
    tagCount = 2 * slots.length + 1;
  }

  static int begin(int slot) {
    return 2 * slot + 1;
  }

  static int inside(int slot) {
    return 2 * slot + 2;
  }

  static int slotOf(int tag) {
    return (tag - 1) / 2;
  }

  static boolean isInside(int tag) {
    return tag > 0 && tag % 2 == 0;
  }

  /** An inside tag can follow only a tag of its own slot. */
  static boolean canFollow(int previous, int tag) {
    return !isInside(tag) || previous == tag || previous == tag - 1;
  }
}
