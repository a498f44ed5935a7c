<?xml version="1.0" encoding="utf-8"?>
<resources>
    <style name="Theme.Demo" parent="android:Theme.Material.Light.NoActionBar">
        <item name="android:colorAccent">#1A56B0</item>
        <item name="android:statusBarColor">?android:attr/colorBackground</item>
        <item name="android:windowLightStatusBar">true</item>
    </style>
</resources>
