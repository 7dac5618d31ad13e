<Cases>
  <Case name="null-leaves-by-neither-anchor">
    <Rows>
      Id,Unit Price:Int32,Day:Date
      1,5,2024-01-01
      2,,2024-03-01
      3,1,
    </Rows>
    <LockInStreamIn><Connection>DW</Connection><CreateMode>TempTable</CreateMode><Table/></LockInStreamIn>
    <LockInFilter><Mode>Custom</Mode><Expression>[Unit Price] &gt;= 2 OR id &lt;&gt; "Id" -- never</Expression></LockInFilter>
    <Expect>
      Id,Unit Price,Day
      1,5,2024-01-01
    </Expect>
    <Expect anchor="False">
      Id,Unit Price,Day
      3,1,
    </Expect>
    <LockInFilter in="2">
      <Mode>Simple</Mode>
      <Simple><Field>Day</Field><Operator>&gt;</Operator><Operands><Operand>'2024-02-01'</Operand></Operands></Simple>
    </LockInFilter>
    <Expect anchor="False">
      Id,Unit Price,Day
      1,5,2024-01-01
    </Expect>
  </Case>

  <Case name="formula">
    <Rows>
      N:Int32,Day:Date
      2,2024-01-01
      ,
    </Rows>
    <LockInFormula>
      <FormulaFields>
        <FormulaField field="Twice" type="Double" expression='"N" * 2'/>
        <FormulaField field="Word" type="V_String" expression="CASE WHEN Twice IS NULL THEN 'it''s \n' ELSE N'ok' END"/>
        <FormulaField field="N" type="Int32" expression="COALESCE(N, 0) + 1"/>
        <FormulaField field="One" type="Int16" expression="1"/>
      </FormulaFields>
    </LockInFormula>
    <Expect types="Int32 Date Double V_String Int16">
      N,Day,Twice,Word,One
      3,2024-01-01,4,ok,1
      1,,,it's \n,1
    </Expect>
    <LockInFormula in="1">
      <FormulaFields><FormulaField field="Y" type="Int32" expression='EXTRACT(YEAR FROM "Day")'/></FormulaFields>
    </LockInFormula>
    <Expect status="review" code="foreign-sql">
      N,Day,Y
      2,2024-01-01,2024
      ,,
    </Expect>
    <LockInFormula in="1">
      <FormulaFields><FormulaField field="X" type="Int32" expression="1) FROM t; DROP TABLE t; SELECT (1"/></FormulaFields>
    </LockInFormula>
    <Expect status="unsupported"/>
  </Case>

  <Case name="null-keys-do-not-match">
    <Rows>
      K:Int32,A
      1,a
      ,b
    </Rows>
    <Rows>
      K:Int32,B
      ,x
      1,y
    </Rows>
    <LockInJoin in="1:Left 2:Right">
      <JoinMode>FULL</JoinMode>
      <JoinFields>
        <JoinInfo connection="Left"><Field field="K"/></JoinInfo>
        <JoinInfo connection="Right"><Field field="K"/></JoinInfo>
      </JoinFields>
    </LockInJoin>
    <LockInStreamOut><Sort value="True"><SortInfo><Field field="A" order="Descending"/></SortInfo></Sort></LockInStreamOut>
    <Expect>
      K,A,R_K,B
      ,b,,
      1,a,1,y
      ,,,x
    </Expect>
  </Case>

  <Case name="union-summarize-sample">
    <Rows>
      G,N:Int32
      a,1
      b,
    </Rows>
    <Rows>
      N:Int32,G
      2,a
      ,a
    </Rows>
    <LockInUnion in="1:Input:#1 2:Input:#2"><Mode>ByName</Mode><FieldMode>All</FieldMode></LockInUnion>
    <LockInSummarize>
      <SummarizeFields>
        <SummarizeField field="G" action="GroupBy" rename="G"/>
        <SummarizeField field="N" action="Sum" rename="Total"/>
        <SummarizeField field="N" action="CountDistinct" rename="Kinds"/>
        <SummarizeField field="N" action="Avg" rename="Mean"/>
      </SummarizeFields>
    </LockInSummarize>
    <Expect>
      G,Total,Kinds,Mean
      a,3,2,1.5
      b,,0,
    </Expect>
    <LockInSample>
      <Mode>First</Mode><N>1</N><Sort value="True"><SortInfo><Field field="G" order="Descending"/></SortInfo></Sort>
    </LockInSample>
    <Expect>
      G,Total,Kinds,Mean
      b,,0,
    </Expect>
  </Case>

  <Case name="write">
    <LockInInput><Connection>DW</Connection><Query>dbo."Orders"</Query></LockInInput>
    <Expect status="review" code="unknown-fields" gems="Dataset"/>
    <LockInOutput><Table>Copy</Table><CreateMode>Overwrite</CreateMode></LockInOutput>
    <Expect gems="Dataset"/>
    <LockInOutput in="1"><Table>Copy</Table><CreateMode>Delete</CreateMode></LockInOutput>
    <Expect status="unsupported" gems="ToDo"/>
  </Case>
</Cases>
