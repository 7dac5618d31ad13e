<Cases>
  <Case name="the-documented-fill-down">
    <Rows>
      Year,Month
      2023,Nov
      ,Dec
      2024,Jan
      ,Feb
      ,Mar
    </Rows>
    <MultiRowFormula>
      <UpdateField value="True"/><UpdateField_Name>Year</UpdateField_Name><OtherRows>NULL</OtherRows>
      <Expression>IF IsNull([Year]) THEN [Row-1:Year] ELSE [Year] ENDIF</Expression>
    </MultiRowFormula>
    <Expect gems="Reformat" sql="IGNORE NULLS">
      Year,Month
      2023,Nov
      2023,Dec
      2024,Jan
      2024,Feb
      2024,Mar
    </Expect>
  </Case>

  <Case name="the-documented-moving-average" average="ignore-nulls">
    <Rows>
      Sales
      9
      6

      3
    </Rows>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Double</CreateField_Type><OtherRows>NULL</OtherRows>
      <Expression>Average([Sales], [Row-1:Sales], [Row-2:Sales])</Expression>
    </MultiRowFormula>
    <Expect gems="WindowFunction Reformat" sql="LAG(Sales, 2) OVER (ORDER BY prophecy_row_id">
      Sales,R
      9,9
      6,7.5
      ,7.5
      3,4.5
    </Expect>
  </Case>

  <Case name="rows-that-do-not-exist">
    <Rows>
      Sales
      9
      6

      3
    </Rows>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Double</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>Average([Sales], [Row-1:Sales], [Row-2:Sales])</Expression>
    </MultiRowFormula>
    <Expect>
      Sales,R
      9,3
      6,5
      ,5
      3,3
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>[Row+1:Sales]</Expression>
    </MultiRowFormula>
    <Expect>
      Sales,R
      9,6
      6,
      ,3
      3,0
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>Nearest</OtherRows>
      <Expression>[Row-2:Sales] * 10 + [Row+2:Sales]</Expression>
    </MultiRowFormula>
    <Expect>
      Sales,R
      9,
      6,93
      ,93
      3,63
    </Expect>
  </Case>

  <Case name="closed-forms">
    <Rows>
      Sales
      9
      6

      3
    </Rows>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>1 + [Row-1:R]</Expression>
    </MultiRowFormula>
    <Expect gems="WindowFunction Reformat" sql="ROW_NUMBER()">
      Sales,R
      9,1
      6,2
      ,3
      3,4
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>NULL</OtherRows>
      <Expression>[Row-1:R] + 1</Expression>
    </MultiRowFormula>
    <Expect>
      Sales,R
      9,
      6,
      ,
      3,
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>NULL</OtherRows>
      <Expression>IIF(IsNull([Row-1:R]), 1, [Row-1:R] + 1)</Expression>
    </MultiRowFormula>
    <Expect sql="ROW_NUMBER()" no-sql="_cells">
      Sales,R
      9,1
      6,2
      ,3
      3,4
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Double</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>[Row-1:R] + [Sales]</Expression>
    </MultiRowFormula>
    <Expect sql="SUM(">
      Sales,R
      9,9
      6,15
      ,
      3,
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>IF IsNull([Sales]) THEN 100 ELSE [Row-1:R] - [Sales] ENDIF</Expression>
    </MultiRowFormula>
    <Expect no-sql="_cells">
      Sales,R
      9,-9
      6,-15
      ,100
      3,97
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>IF [Row-1:Sales] = 9 THEN [Row-1:R] ELSE [Sales] ENDIF</Expression>
    </MultiRowFormula>
    <Expect no-sql="_cells">
      Sales,R
      9,9
      6,9
      ,
      3,3
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>Max([Row-1:R], 10 - [Sales])</Expression>
    </MultiRowFormula>
    <Expect sql="MAX(">
      Sales,R
      9,1
      6,4
      ,4
      3,7
    </Expect>
  </Case>

  <Case name="runs-are-ranks-only-after-a-sort">
    <Rows>
      K
      5
      0
      5
      7
    </Rows>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>IF [K] = [Row-1:K] THEN [Row-1:R] ELSE [Row-1:R] + 1 ENDIF</Expression>
    </MultiRowFormula>
    <Expect no-sql="DENSE_RANK">
      K,R
      5,1
      0,2
      5,3
      7,4
    </Expect>
    <Sort in="1"><SortInfo><Field field="K" order="Ascending"/></SortInfo></Sort>
    <MultiRowFormula in="3">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>IF [Row-1:K] != [K] THEN [Row-1:R] + 1 ELSE [Row-1:R] ENDIF</Expression>
    </MultiRowFormula>
    <Expect sql="DENSE_RANK() OVER (ORDER BY K">
      K,R
      0,0
      5,1
      5,1
      7,2
    </Expect>
  </Case>

  <Case name="each-step-is-stored">
    <Rows>
      G,X
      b,0.5
      a,0.4
      b,0.5
      a,0.4
      b,0.5
    </Rows>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int32</CreateField_Type><OtherRows>Empty</OtherRows>
      <GroupByFields><Field field="G"/></GroupByFields>
      <Expression>[Row-1:R] + [X]</Expression>
    </MultiRowFormula>
    <Expect code="fold">
      G,X,R
      a,0.4,0
      a,0.4,0
      b,0.5,1
      b,0.5,2
      b,0.5,3
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Byte</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>[Row-1:R] + 100</Expression>
    </MultiRowFormula>
    <Expect>
      G,X,R
      b,0.5,100
      a,0.4,200
      b,0.5,
      a,0.4,
      b,0.5,
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>V_String</CreateField_Type><OtherRows>Empty</OtherRows>
      <CreateField_Size>5</CreateField_Size>
      <Expression>[Row-1:R] + "-" + [G]</Expression>
    </MultiRowFormula>
    <Expect>
      G,X,R
      b,0.5,-b
      a,0.4,-b-a
      b,0.5,-b-a-
      a,0.4,-b-a-
      b,0.5,-b-a-
    </Expect>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Int64</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>Max(1, [Row-1:R] + [Row-2:R])</Expression>
    </MultiRowFormula>
    <Expect>
      G,X,R
      b,0.5,1
      a,0.4,1
      b,0.5,2
      a,0.4,3
      b,0.5,5
    </Expect>
  </Case>

  <Case name="on-bigquery-a-fold-is-javascript" target="bigquery">
    <Rows>
      Sales
      9
      6

      3
    </Rows>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Double</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>[Row-1:R] * 0.5 + [Sales]</Expression>
    </MultiRowFormula>
    <Expect status="review" code="script-function" no-sql="RECURSIVE"/>
  </Case>

  <Case name="a-fault-is-shown-in-its-place">
    <Rows>
      Sales
      9
      6

      3
    </Rows>
    <MultiRowFormula in="1">
      <CreateField_Name>R</CreateField_Name><CreateField_Type>Double</CreateField_Type><OtherRows>Empty</OtherRows>
      <Expression>1 + Mystery([Row-1:R])</Expression>
    </MultiRowFormula>
    <Expect status="unsupported" code="1 + Mystery([Row-1:R])"/>
  </Case>
</Cases>
