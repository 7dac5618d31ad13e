<Cases>
  <Case name="ranges-may-overlap">
    <Rows>
      N
      11
      12
      13
      14
      15
      16
      17
      18
    </Rows>
    <SelectRecords.yxmc in="1">
      <Value name="Ranges">7+&#10;-2&#10;2 - 3&#10;&#10;5</Value>
    </SelectRecords.yxmc>
    <Expect>
      N
      11
      12
      13
      15
      17
      18
    </Expect>
    <SelectRecords.yxmc in="1"><Value name="Ranges">7-</Value></SelectRecords.yxmc>
    <Expect>
      N
      17
      18
    </Expect>
  </Case>

  <Case name="not-a-range">
    <Rows>
      N
      11
      12
      13
      14
      15
      16
      17
      18
    </Rows>
    <SelectRecords.yxmc in="1"><Value name="Ranges">1-x</Value></SelectRecords.yxmc>
    <Expect status="unsupported" code="1-x"/>
    <SelectRecords.yxmc in="1"><Value name="Ranges">-</Value></SelectRecords.yxmc>
    <Expect status="unsupported"/>
  </Case>
</Cases>
