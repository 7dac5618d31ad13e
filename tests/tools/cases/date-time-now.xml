<Cases>
  <Case name="as-of" as-of="2024-02-29 10:00:00">
    <DTNEngine.yxmc><Value name="OutputFormat">dd Month yyyy</Value></DTNEngine.yxmc>
    <Expect>
      DateTimeNow
      29 February 2024
    </Expect>
  </Case>
</Cases>
