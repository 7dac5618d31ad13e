<Cases>
  <Case name="across-or-down">
    <Rows>
      A
      a
      b
      c
      d
      e
    </Rows>
    <MakeColumns><NumColumns>2</NumColumns><IsHorizontal value="True"/></MakeColumns>
    <Expect>
      Column_1_A,Column_2_A
      a,b
      c,d
      e,
    </Expect>
    <MakeColumns in="1"><NumColumns>2</NumColumns><IsHorizontal value="False"/></MakeColumns>
    <Expect>
      Column_1_A,Column_2_A
      a,d
      b,e
      c,
    </Expect>
  </Case>

  <Case name="in-groups">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <MakeColumns>
      <NumColumns>2</NumColumns>
      <GroupFields><Field name="G"/></GroupFields>
    </MakeColumns>
    <Expect>
      G,Column_1_N,Column_2_N
      ,3,
      a,2,5
      b,1,4
      b,6,
    </Expect>
  </Case>
</Cases>
