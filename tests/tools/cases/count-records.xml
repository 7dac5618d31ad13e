<Cases>
  <Case name="no-rows-count-as-zero">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <CountRecords.yxmc in="1"/>
    <Expect types="Int64">
      Count
      6
    </Expect>
    <Filter in="1"><Expression>[N] > 99</Expression></Filter>
    <CountRecords.yxmc in="3.True"/>
    <Expect>
      Count
      0
    </Expect>
  </Case>
</Cases>
