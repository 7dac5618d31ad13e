<Cases>
  <Case name="by-key">
    <Rows>
      K,A
      b,1
      ,2
      a,3
    </Rows>
    <Rows>
      K,B
      c,4
      b,5
      ,6
    </Rows>
    <Rows>
      K,C
      c,7
      b,8
    </Rows>
    <JoinMultiple in="1:Input:#1 2:Input:#2 3:Input:#3">
      <JoinFields>
        <JoinInfo connection="#1"><Field field="K"/></JoinInfo>
        <JoinInfo connection="#2"><Field field="K"/></JoinInfo>
        <JoinInfo connection="#3"><Field field="K"/></JoinInfo>
      </JoinFields>
    </JoinMultiple>
    <Expect>
      K,A,Input_#2_K,B,Input_#3_K,C
      ,2,,6,,
      a,3,,,,
      b,1,b,5,b,8
      ,,c,4,c,7
    </Expect>
    <JoinMultiple in="3:Input:#3 1:Input:#1 2:Input:#2">
      <JoinFields>
        <JoinInfo connection="#1"><Field field="K"/></JoinInfo>
        <JoinInfo connection="#2"><Field field="K"/></JoinInfo>
        <JoinInfo connection="#3"><Field field="K"/></JoinInfo>
      </JoinFields>
      <OutputJoinOnly value="True"/>
    </JoinMultiple>
    <Expect>
      K,A,Input_#2_K,B,Input_#3_K,C
      b,1,b,5,b,8
    </Expect>
  </Case>

  <Case name="by-position">
    <Rows>
      A
      1
    </Rows>
    <Rows>
      B
      2
      3
      4
    </Rows>
    <Rows>
      A
      5
      6
    </Rows>
    <JoinMultiple in="1:Input:#2 2:Input:#1 3:Input:#10">
      <JoinByRecPos value="True"/>
    </JoinMultiple>
    <Expect>
      A,B,Input_#10_A
      1,2,5
      ,3,6
      ,4,
    </Expect>
  </Case>

  <Case name="keys-that-are-never-null">
    <Rows>
      K
      1
      2
    </Rows>
    <Rows>
      K
      2
      3
    </Rows>
    <Rows>
      K
      3
      4
    </Rows>
    <JoinMultiple in="1:Input:#1 2:Input:#2 3:Input:#3">
      <JoinFields>
        <JoinInfo connection="#1"><Field field="K"/></JoinInfo>
        <JoinInfo connection="#2"><Field field="K"/></JoinInfo>
        <JoinInfo connection="#3"><Field field="K"/></JoinInfo>
      </JoinFields>
    </JoinMultiple>
    <Expect>
      K,Input_#2_K,Input_#3_K
      1,,
      2,2,
      ,3,3
      ,,4
    </Expect>
  </Case>
</Cases>
