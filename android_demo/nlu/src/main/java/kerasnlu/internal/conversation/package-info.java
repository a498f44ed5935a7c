/**
 * What a network's cues say: where requests begin, what was taken back, and what is an answer. It
 * is not for apps, and may change in any release.
 */
package kerasnlu.internal.conversation;
