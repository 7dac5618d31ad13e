<Cases>
  <Case name="keep-their-size">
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
    <RandomRecords.yxmc>
      <Value name="Number">True</Value>
      <Value name="NNumber">3</Value>
    </RandomRecords.yxmc>
    <Expect status="review" code="random"/>
    <CountRecords.yxmc in="2"/>
    <Expect>
      Count
      3
    </Expect>
    <RandomRecords.yxmc in="1">
      <Value name="Percent">True</Value>
      <Value name="NPercent">25</Value>
    </RandomRecords.yxmc>
    <CountRecords.yxmc in="4"/>
    <Expect>
      Count
      2
    </Expect>
  </Case>

  <Case name="each-row-is-dealt-once">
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
    <Create_Samples.yxmc>
      <Value name="estimation pct">50</Value>
      <Value name="validation pct">25</Value>
    </Create_Samples.yxmc>
    <CountRecords.yxmc in="2.Validation"/>
    <Expect>
      Count
      2
    </Expect>
    <Union in="2.Estimation:Input:#1 2.Validation:Input:#2 2.Holdout:Input:#3"/>
    <Sort><SortInfo><Field field="N"/></SortInfo></Sort>
    <Expect>
      N
      11
      12
      13
      14
      15
      16
      17
      18
    </Expect>
  </Case>
</Cases>
