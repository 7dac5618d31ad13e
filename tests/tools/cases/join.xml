<Cases>
  <Case name="by-key-and-as-outer-joins">
    <Rows>
      K,L
      b,1
      ,2
      a,3
      b,4
      A,5
    </Rows>
    <Rows>
      K,R
      z,1
      b,2
      ,3
      b,4
      c,5
    </Rows>
    <Join in="1:Left 2:Right">
      <JoinInfo connection="Left"><Field field="K"/></JoinInfo>
      <JoinInfo connection="Right"><Field field="K"/></JoinInfo>
    </Join>
    <Expect>
      K,L,Right_K,R
      ,2,,3
      b,1,b,2
      b,4,b,2
      b,1,b,4
      b,4,b,4
    </Expect>
    <Expect anchor="Left">
      K,L
      A,5
      a,3
    </Expect>
    <Expect anchor="Right">
      K,R
      c,5
      z,1
    </Expect>
    <Union in="3.Left:Input:#1 3.Join:Input:#2"/>
    <Expect gems="Join" sql="LEFT">
      K,L,Right_K,R
      A,5,,
      a,3,,
      ,2,,3
      b,1,b,2
      b,4,b,2
      b,1,b,4
      b,4,b,4
    </Expect>
    <Union in="3.Join:Input:#1 3.Right:Input:#2 3.Left:Input:#3"/>
    <Expect gems="Join" sql="FULL">
      K,L,Right_K,R
      ,2,,3
      b,1,b,2
      b,4,b,2
      b,1,b,4
      b,4,b,4
      c,,,5
      z,,,1
      A,5,,
      a,3,,
    </Expect>
  </Case>

  <Case name="an-outer-join-of-groups-takes-either-key">
    <Rows>
      K
      a
      b
    </Rows>
    <Summarize><SummarizeFields><SummarizeField field="K" action="GroupBy"/></SummarizeFields></Summarize>
    <Filter><Expression>[K] = "b"</Expression></Filter>
    <Join in="3.True:Left 2:Right">
      <JoinInfo connection="Left"><Field field="K"/></JoinInfo>
      <JoinInfo connection="Right"><Field field="K"/></JoinInfo>
    </Join>
    <Union in="4.Left:Input:#1 4.Join:Input:#2 4.Right:Input:#3"/>
    <Expect gems="Join">
      K,Right_K
      b,b
      a,
    </Expect>
  </Case>

  <Case name="by-position">
    <Rows>
      A
      x
      y
      z
    </Rows>
    <Rows>
      A
      7
      8
    </Rows>
    <Join in="1:Left 2:Right" joinByRecordPos="True">
      <SelectConfiguration><Configuration><SelectFields>
        <SelectField field="Left_A" selected="False"/>
        <SelectField field="Right_A" selected="True" type="V_String" size="5"/>
      </SelectFields></Configuration></SelectConfiguration>
    </Join>
    <Expect types="V_String:5">
      A
      7
      8
    </Expect>
    <Expect anchor="Left">
      A
      z
    </Expect>
  </Case>

  <Case name="text-does-not-join-a-number">
    <Rows>
      A,B
      x,1
    </Rows>
    <Join in="1:Left 1:Right">
      <JoinInfo connection="Left"><Field field="A"/></JoinInfo>
      <JoinInfo connection="Right"><Field field="B"/></JoinInfo>
    </Join>
    <Expect status="unsupported" code="only one of them is a number"/>
  </Case>
</Cases>
