<!-- What shows only on another engine, or through dbt. tests/warehouses runs these there. -->
<Cases>
  <Case name="dbt-text-stays-text">
    <Rows>
      Code:V_WString:99,it's `a` {{ x }} \ #}:V_WString:99,select:V_WString:99,in0:Int32
      007,{{ 1 + 1 }} {% raw %} {# #} ${HOME},null,1
      NULL,"back\slash \n 'quote' ""double"" `tick`",-- note,
      ,&lt;b>😀 &amp;amp;&lt;/b>,%s,3
    </Rows>
    <Formula>
      <FormulaFields>
        <FormulaField field="{% if %} -- 😀" type="V_WString" size="200"
          expression="[select] + '{{ y }} {# z #} ${v} \ `' + &quot;'&quot;"/>
      </FormulaFields>
    </Formula>
    <Expect>
      Code,it's `a` {{ x }} \ #},select,in0,{% if %} -- 😀
      007,{{ 1 + 1 }} {% raw %} {# #} ${HOME},null,1,null{{ y }} {# z #} ${v} \ `'
      NULL,"back\slash \n 'quote' ""double"" `tick`",-- note,,-- note{{ y }} {# z #} ${v} \ `'
      ,&lt;b>😀 &amp;amp;&lt;/b>,%s,3,%s{{ y }} {# z #} ${v} \ `'
    </Expect>
  </Case>

  <Case name="a-fold-over-text-dates-and-decimals">
    <Rows>
      Team:V_WString:9,Day:Date,Paid:Double
      a,2024-01-31,10.05
      b,2023-12-31,1.1
      a,2024-06-01,0.3
      a,2024-01-01,
      b,2024-01-01,2.25
    </Rows>
    <MultiRowFormula>
      <UpdateField value="False"/><CreateField_Name>Due</CreateField_Name>
      <CreateField_Type>Date</CreateField_Type><OtherRows>NULL</OtherRows><NumRows value="1"/>
      <Expression>IIF(IsNull([Row-1:Due]) OR [Day] > [Row-1:Due], DateTimeAdd([Day], 1, 'month'), DateTimeAdd([Row-1:Due], 1, 'day'))</Expression>
      <GroupByFields><Field field="Team"/></GroupByFields>
    </MultiRowFormula>
    <MultiRowFormula>
      <UpdateField value="False"/><CreateField_Name>Owed</CreateField_Name>
      <CreateField_Type>FixedDecimal</CreateField_Type><CreateField_Size>9.2</CreateField_Size>
      <OtherRows>Empty</OtherRows><NumRows value="1"/>
      <Expression>[Row-1:Owed] * 1.01 + IIF(IsNull([Paid]), 0, [Paid])</Expression>
    </MultiRowFormula>
    <MultiRowFormula>
      <UpdateField value="False"/><CreateField_Name>Trail</CreateField_Name>
      <CreateField_Type>V_WString</CreateField_Type><CreateField_Size>99</CreateField_Size>
      <OtherRows>Empty</OtherRows><NumRows value="1"/>
      <Expression>Right(REGEX_Replace([Row-1:Trail], 'A', '{{"'), 6) + [Team]</Expression>
    </MultiRowFormula>
    <Expect>
      Team,Day,Paid,Due,Owed,Trail
      a,2024-01-31,10.05,2024-02-29,10.05,a
      a,2024-06-01,0.3,2024-07-01,10.45,"{{""a"
      a,2024-01-01,,2024-07-02,10.55,"{{""{{""a"
      b,2023-12-31,1.1,2024-01-31,11.76,"{{""{{""b"
      b,2024-01-01,2.25,2024-02-01,14.13,"{""{{""bb"
    </Expect>
  </Case>

  <Case name="dbt-a-guard-stops-the-run">
    <Rows>
      N
      1
    </Rows>
    <Rows>
      K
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
    <AppendFields in="1:Targets 2:Source"><CartesianMode>Error</CartesianMode></AppendFields>
    <Expect error="16"/>
  </Case>
</Cases>
