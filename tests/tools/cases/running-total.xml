<Cases>
  <Case name="null-adds-nothing">
    <Rows>
      G,N,R
      b,,0.5
      a,2,
      b,3,1
      b,,1
    </Rows>
    <RunningTotal>
      <GroupByFields><Field field="G"/></GroupByFields>
      <RunningTotalFields><Field field="N"/><Field field="R"/></RunningTotalFields>
    </RunningTotal>
    <Expect types="String:1 Byte Double Int64 Double">
      G,N,R,RunTot_N,RunTot_R
      a,2,,2,0
      b,,0.5,0,0.5
      b,3,1,3,1.5
      b,,1,3,2.5
    </Expect>
  </Case>
</Cases>
