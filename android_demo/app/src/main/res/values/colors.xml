<?xml version="1.0" encoding="utf-8"?>
<resources>
    <!-- Translucent, so that text stays readable on them by day and by night. -->
    <integer-array name="slot_colors">
        <item>0x66FFC107</item>
        <item>0x664CAF50</item>
        <item>0x662196F3</item>
        <item>0x66E91E63</item>
        <item>0x669C27B0</item>
    </integer-array>
</resources>
