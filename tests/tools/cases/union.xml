<Cases>
  <Case name="each-mode">
    <Rows>
      Id,Name
      1,Ann
      2,Bo
    </Rows>
    <Rows>
      name,Score
      2.5,300
    </Rows>
    <Union in="2:Input:#2 1:Input:#1"><Mode>ByName</Mode></Union>
    <Expect gems="Reformat Reformat Union">
      Id,Name,Score
      1,Ann,
      2,Bo,
      ,2.5,300
    </Expect>
    <Union in="1:Input:#1 2:Input:#2">
      <Mode>ByName</Mode><ByName_OutputMode>Subset</ByName_OutputMode>
      <SetOutputOrder value="True"/><OutputOrder><Connection>#2</Connection><Connection>#1</Connection></OutputOrder>
    </Union>
    <Expect>
      name
      2.5
      Ann
      Bo
    </Expect>
    <Union in="1:Input:#1 2:Input:#2"><Mode>ByPos</Mode></Union>
    <Expect types="Double V_String:6">
      Id,Name
      1,Ann
      2,Bo
      2.5,300
    </Expect>
    <Union in="1:Input:#1 2:Input:#2">
      <Mode>Manual</Mode>
      <MultiMetaInfo>
        <MetaInfo name="#1"><RecordInfo><Field name="Name" column="1"/><Field name="Id" column="2"/></RecordInfo></MetaInfo>
        <MetaInfo name="#2"><RecordInfo><Field name="Score" column="2"/></RecordInfo></MetaInfo>
      </MultiMetaInfo>
    </Union>
    <Expect>
      Name,Id
      Ann,1
      Bo,2
      ,300
    </Expect>
    <Union in="1:Input:#1 2:Input:#2"><Mode>ByName</Mode><ByName_ErrorMode>Error</ByName_ErrorMode></Union>
    <Expect status="unsupported" code="missing-field"/>
  </Case>
</Cases>
