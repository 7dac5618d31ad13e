<Cases>
  <Case name="kinds">
    <Rows>
      I:V_String,R:V_String,Zip:V_String:5,D:V_String,DT:V_String,T:V_String,B:V_String,Mixed:V_String,Kept:V_String
      -7,1,007,2024-02-29,2024-02-29,01:02:03,True,1,1
      ,2.5,123,,2024-03-01 10:00:00,,false,2024-01-01,2
    </Rows>
    <AutoField>
      <Fields><Field field="Kept" selected="False"/><Field field="*Unknown"/></Fields>
    </AutoField>
    <Expect types="Int64 Double V_String:5 Date DateTime Time Bool V_String V_String">
      I,R,Zip,D,DT,T,B,Mixed,Kept
      -7,1,007,2024-02-29,2024-02-29 00:00:00,01:02:03,True,1,1
      ,2.5,123,,2024-03-01 10:00:00,,False,2024-01-01,2
    </Expect>
  </Case>

  <Case name="a-date-that-is-none-stays-text">
    <Rows>
      D:V_String
      2023-02-29
    </Rows>
    <AutoField>
      <Fields><Field field="Kept" selected="False"/><Field field="*Unknown"/></Fields>
    </AutoField>
    <Expect types="V_String">
      D
      2023-02-29
    </Expect>
  </Case>

  <Case name="single-letters-stay-text">
    <Rows>
      S:V_String
      F
      T
    </Rows>
    <AutoField>
      <Fields><Field field="Kept" selected="False"/><Field field="*Unknown"/></Fields>
    </AutoField>
    <Expect>
      S
      F
      T
    </Expect>
  </Case>

  <Case name="saved-types-without-data">
    <DbFileInput in="">
      <File FileFormat="19">absent.yxdb</File>
      <MetaInfo connection="Output">
        <RecordInfo><Field name="A" type="V_String"/><Field name="B" type="V_String"/></RecordInfo>
      </MetaInfo>
    </DbFileInput>
    <AutoField>
      <Fields><Field field="*Unknown"/></Fields>
      <MetaInfo connection="Output">
        <RecordInfo><Field name="A" type="Byte"/><Field name="B" type="String"/></RecordInfo>
      </MetaInfo>
    </AutoField>
    <Expect types="Int64 V_String" sql="is no longer Int64"/>
    <AutoField in="1"><Fields><Field field="*Unknown"/></Fields></AutoField>
    <Expect status="blocked"/>
  </Case>
</Cases>
