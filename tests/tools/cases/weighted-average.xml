<Cases>
  <Case name="the-weight-of-a-null-counts">
    <Rows>
      G,V,W
      a,10,1
      a,,3
      b,5,0
    </Rows>
    <WeightedAvg.yxmc>
      <Value name="Value">V</Value>
      <Value name="Weight">W</Value>
      <Value name="OutputFieldName">Mean</Value>
      <Value name="GroupFields">G</Value>
    </WeightedAvg.yxmc>
    <Expect>
      G,Mean
      a,2.5
      b,
    </Expect>
  </Case>
</Cases>
