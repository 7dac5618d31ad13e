<Cases>
  <Case name="first-row">
    <Rows>
      F1,F2,F3,F4
      Id,id,,x
      1,2,3,y
    </Rows>
    <DynamicRename in="1:Targets">
      <RenameMode>FirstRow</RenameMode>
      <Fields><Field name="F4" selected="False"/><Field name="*Unknown"/></Fields>
    </DynamicRename>
    <Expect code="fixed-columns">
      Id,id2,Field_5,F4
      1,2,3,y
    </Expect>
  </Case>

  <Case name="saved-names-without-data">
    <DbFileInput in="">
      <File FileFormat="19">absent.yxdb</File>
      <MetaInfo connection="Output">
        <RecordInfo><Field name="F1" type="V_String"/></RecordInfo>
      </MetaInfo>
    </DbFileInput>
    <DynamicRename in="1:Targets">
      <RenameMode>FirstRow</RenameMode>
      <Fields><Field name="*Unknown"/></Fields>
      <MetaInfo connection="Output">
        <RecordInfo><Field name="Id" type="V_String"/></RecordInfo>
      </MetaInfo>
    </DynamicRename>
    <Expect sql="F1 AS Id"/>
    <DynamicRename in="1:Targets">
      <RenameMode>FirstRow</RenameMode>
      <Fields><Field name="*Unknown"/></Fields>
    </DynamicRename>
    <Expect status="blocked"/>
  </Case>

  <Case name="by-rule">
    <Rows>
      Sum_a,Sum_b c,d
      1,2,3
    </Rows>
    <DynamicRename in="1:Targets">
      <RenameMode>Formula</RenameMode>
      <Fields><Field name="*Unknown"/></Fields>
      <Expression>TitleCase(Replace([_CurrentField_], "Sum_", ""))</Expression>
    </DynamicRename>
    <Expect>
      A,B C,D
      1,2,3
    </Expect>
    <DynamicRename in="1:Targets">
      <RenameMode>Add</RenameMode>
      <Fields><Field name="d"/></Fields>
      <AddPrefixSuffix><Type>Suffix</Type><Text>!</Text></AddPrefixSuffix>
    </DynamicRename>
    <Expect>
      Sum_a,Sum_b c,d!
      1,2,3
    </Expect>
    <DynamicRename in="1:Targets">
      <RenameMode>Remove</RenameMode>
      <Fields><Field name="*Unknown"/></Fields>
      <RemovePrefixSuffix><Type>Prefix</Type><Text>Sum_</Text></RemovePrefixSuffix>
    </DynamicRename>
    <Expect>
      a,b c,d
      1,2,3
    </Expect>
  </Case>

  <Case name="from-the-right-input">
    <Rows>
      Sum_a,Sum_b c,d
      1,2,3
    </Rows>
    <Rows>
      Old,New
      D,x
      gone,y
      Sum_a,z
      ,w
    </Rows>
    <DynamicRename in="1:Targets 2:Source">
      <RenameMode>RightInputMetadata</RenameMode>
      <Fields><Field name="*Unknown"/></Fields>
    </DynamicRename>
    <Expect>
      Old,New,d
      1,2,3
    </Expect>
    <DynamicRename in="1:Targets 2:Source">
      <RenameMode>RightInputRows</RenameMode>
      <Fields><Field name="*Unknown"/></Fields>
      <NamesFromRows>
        <InputMode>Mapped</InputMode>
        <OldName>Old</OldName>
        <NewName>New</NewName>
      </NamesFromRows>
    </DynamicRename>
    <Expect>
      z,Sum_b c,x
      1,2,3
    </Expect>
    <DynamicRename in="1:Targets 2:Source">
      <RenameMode>RightInputRows</RenameMode>
      <Fields><Field name="*Unknown"/></Fields>
      <NamesFromRows><InputMode>Positional</InputMode><NewName>New</NewName></NamesFromRows>
    </DynamicRename>
    <Expect>
      x,y,z
      1,2,3
    </Expect>
  </Case>
</Cases>
