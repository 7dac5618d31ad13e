<Cases>
  <Case name="without-an-input">
    <GenerateRows in="">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>Int32</CreateField_Type>
      <Expression_Init>1</Expression_Init>
      <Expression_Cond>V &lt;= 3</Expression_Cond>
      <Expression_Loop>V + 1</Expression_Loop>
    </GenerateRows>
    <Expect no-sql="RAISE">
      V
      1
      2
      3
    </Expect>
  </Case>

  <Case name="a-row-that-fails-at-once-disappears">
    <Rows>
      K,To
      a,2
      b,0
      c,
      d,1
    </Rows>
    <GenerateRows in="1">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>Int32</CreateField_Type>
      <Expression_Init>1</Expression_Init>
      <Expression_Cond>V &lt;= [To]</Expression_Cond>
      <Expression_Loop>V + 1</Expression_Loop>
    </GenerateRows>
    <Expect>
      K,To,V
      a,2,1
      a,2,2
      d,1,1
    </Expect>
  </Case>

  <Case name="down-to-a-fraction">
    <Rows>
      To
      1.5
    </Rows>
    <GenerateRows in="1">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>Int32</CreateField_Type>
      <Expression_Init>7</Expression_Init>
      <Expression_Cond>[To] &lt; V</Expression_Cond>
      <Expression_Loop>V - 2</Expression_Loop>
    </GenerateRows>
    <Expect no-sql="RAISE">
      To,V
      1.5,7
      1.5,5
      1.5,3
    </Expect>
  </Case>

  <Case name="overflow-ends-the-loop">
    <GenerateRows in="">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>Byte</CreateField_Type>
      <Expression_Init>254</Expression_Init>
      <Expression_Cond>V &lt; 300</Expression_Cond>
      <Expression_Loop>V + 1</Expression_Loop>
    </GenerateRows>
    <Expect>
      V
      254
      255
    </Expect>
  </Case>

  <Case name="updates-a-field">
    <Rows>
      N:Int32,K
      2,a
      3,b
    </Rows>
    <GenerateRows in="1">
      <UpdateField value="True"/>
      <UpdateField_Name>N</UpdateField_Name>
      <Expression_Init>[N]</Expression_Init>
      <Expression_Cond>[N] &lt;= 3</Expression_Cond>
      <Expression_Loop>[N] + 1</Expression_Loop>
    </GenerateRows>
    <Expect>
      N,K
      2,a
      3,a
      3,b
    </Expect>
  </Case>

  <Case name="days">
    <Rows>
      From,To
      2024-02-27,2024-03-02
    </Rows>
    <GenerateRows in="1">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>Date</CreateField_Type>
      <Expression_Init>[From]</Expression_Init>
      <Expression_Cond>V &lt; [To]</Expression_Cond>
      <Expression_Loop>DateTimeAdd(V, 2, "days")</Expression_Loop>
    </GenerateRows>
    <Expect no-sql="RAISE">
      From,To,V
      2024-02-27,2024-03-02,2024-02-27
      2024-02-27,2024-03-02,2024-02-29
    </Expect>
  </Case>

  <Case name="months-drift">
    <GenerateRows in="">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>Date</CreateField_Type>
      <Expression_Init>"2023-01-31"</Expression_Init>
      <Expression_Cond>V &lt;= "2023-04-27"</Expression_Cond>
      <Expression_Loop>DateTimeAdd(V, 1, "month")</Expression_Loop>
    </GenerateRows>
    <Expect no-sql="RAISE">
      V
      2023-01-31
      2023-02-28
      2023-03-28
    </Expect>
  </Case>

  <Case name="hours">
    <GenerateRows in="">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>DateTime</CreateField_Type>
      <Expression_Init>"2023-01-31 23:00:00"</Expression_Init>
      <Expression_Cond>V &lt;= "2023-02-01 00:30:00"</Expression_Cond>
      <Expression_Loop>DateTimeAdd(V, 1, "hour")</Expression_Loop>
    </GenerateRows>
    <Expect>
      V
      2023-01-31 23:00:00
      2023-02-01 00:00:00
    </Expect>
  </Case>

  <Case name="stops-at-the-first-failure">
    <GenerateRows in="">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>Int32</CreateField_Type>
      <Expression_Init>1</Expression_Init>
      <Expression_Cond>V &lt;= 9 AND Mod(V, 4) != 0</Expression_Cond>
      <Expression_Loop>V + 1</Expression_Loop>
    </GenerateRows>
    <Expect>
      V
      1
      2
      3
    </Expect>
  </Case>

  <Case name="any-step-is-folded">
    <Rows>
      K
      1
      9
      30
    </Rows>
    <GenerateRows in="1">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>Int32</CreateField_Type>
      <Expression_Init>[K]</Expression_Init>
      <Expression_Cond>V &lt; 20</Expression_Cond>
      <Expression_Loop>V * 3</Expression_Loop>
    </GenerateRows>
    <Expect code="loop-bound">
      K,V
      1,1
      1,3
      1,9
      9,9
    </Expect>
  </Case>

  <Case name="text">
    <Rows>
      S:V_String
      abc
    </Rows>
    <GenerateRows in="1">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>V_String</CreateField_Type>
      <Expression_Init>[S]</Expression_Init>
      <Expression_Cond>V != ""</Expression_Cond>
      <Expression_Loop>Substring(V, 1)</Expression_Loop>
    </GenerateRows>
    <Expect>
      S,V
      abc,abc
      abc,bc
      abc,c
    </Expect>
  </Case>

  <Case name="an-endless-loop-is-stopped">
    <GenerateRows in="">
      <CreateField_Name>V</CreateField_Name>
      <CreateField_Type>Int32</CreateField_Type>
      <Expression_Init>1</Expression_Init>
      <Expression_Cond>V > 0</Expression_Cond>
      <Expression_Loop>V + 1</Expression_Loop>
    </GenerateRows>
    <Expect error="more than 100000 rows"/>
  </Case>
</Cases>
