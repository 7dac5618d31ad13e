<Cases>
  <Case name="the-documented-example">
    <Rows>
      day,units
      2024-01-01,120
      2024-01-02,95
    </Rows>
    <Rows>
      category,units
      Bread,kg
      Cake,piece
    </Rows>
    <AppendFields in="1:Targets 2:Source"><CartesianMode>Error</CartesianMode></AppendFields>
    <Expect gems="Join" sql="ON 1 = 1" no-sql="CROSS">
      day,units,category,Source_units
      2024-01-01,120,Bread,kg
      2024-01-01,120,Cake,piece
      2024-01-02,95,Bread,kg
      2024-01-02,95,Cake,piece
    </Expect>
  </Case>

  <Case name="an-empty-source-keeps-the-target">
    <Rows>
      N
      2
      1
    </Rows>
    <Filter><Expression>[N] > 5</Expression></Filter>
    <Summarize><SummarizeFields><SummarizeField field="N" action="Sum" rename="Total"/></SummarizeFields></Summarize>
    <AppendFields in="1:Targets 3:Source"/>
    <Expect gems="Join" sql="LEFT">
      N,Total
      2,
      1,
    </Expect>
  </Case>

  <Case name="rows-multiply-without-any-source-field">
    <Rows>
      N
      1.5
      2.5
    </Rows>
    <AppendFields in="1:Targets 1:Source">
      <SelectConfiguration><Configuration><SelectFields>
        <SelectField field="Target_N" selected="True" type="Byte" rename="Whole"/>
        <SelectField field="*Unknown" selected="False"/>
      </SelectFields></Configuration></SelectConfiguration>
    </AppendFields>
    <Expect>
      Whole
      2
      2
      3
      3
    </Expect>
  </Case>

  <Case name="more-than-sixteen-source-rows">
    <Rows>
      N
      1
      2
      3
      4
      5
      6
      7
      8
      9
      10
      11
      12
      13
      14
      15
      16
      17
    </Rows>
    <AppendFields in="1:Targets 1:Source"><CartesianMode>Error</CartesianMode></AppendFields>
    <Expect error="Append Fields (2): the source has more than 16 rows"/>
    <Filter in="1"><Expression>[N] = 1</Expression></Filter>
    <AppendFields in="3.True:Targets 3.False:Source"><CartesianMode>Error</CartesianMode></AppendFields>
    <AppendFields in="4:Targets 1:Source"><CartesianMode>Warn</CartesianMode></AppendFields>
    <Expect gems="Join Aggregate Filter"/>
    <Summarize><SummarizeFields><SummarizeField field="N" action="Count" rename="Rows"/></SummarizeFields></Summarize>
    <Expect>
      Rows
      272
    </Expect>
  </Case>
</Cases>
