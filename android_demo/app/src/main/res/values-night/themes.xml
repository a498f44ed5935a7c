<?xml version="1.0" encoding="utf-8"?>
<resources>
    <style name="Theme.Demo" parent="android:Theme.Material.NoActionBar">
        <item name="android:colorAccent">#A8C7FA</item>
        <item name="android:statusBarColor">?android:attr/colorBackground</item>
    </style>
</resources>
