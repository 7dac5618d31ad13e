<Cases>
  <Case name="first-or-last">
    <Rows>
      Id
      x
      y
    </Rows>
    <RecordID in="1"><FieldName>N</FieldName><Position>0</Position></RecordID>
    <Expect types="Int32 String:1">
      N,Id
      1,x
      2,y
    </Expect>
    <RecordID in="1">
      <FieldName>id</FieldName>
      <StartValue>-1</StartValue>
      <Position>1</Position>
    </RecordID>
    <Expect>
      Id,id2
      x,-1
      y,0
    </Expect>
  </Case>

  <Case name="text-is-padded">
    <Rows>
      A
      x
      y
    </Rows>
    <RecordID in="1">
      <StartValue>99</StartValue>
      <FieldType>String</FieldType>
      <FieldSize>4</FieldSize>
    </RecordID>
    <Expect types="String:4 String:1">
      RecordID,A
      0099,x
      0100,y
    </Expect>
  </Case>

  <Case name="overflow-is-null">
    <Rows>
      A
      x
      y
    </Rows>
    <RecordID in="1"><StartValue>32767</StartValue><FieldType>Int16</FieldType></RecordID>
    <Expect>
      RecordID,A
      32767,x
      ,y
    </Expect>
  </Case>

  <Case name="restarts-in-each-group">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <RecordID in="1"><GroupFields><Field name="G"/></GroupFields></RecordID>
    <Expect>
      RecordID,G,N
      1,,3
      1,a,2
      2,a,5
      1,b,1
      2,b,4
      3,b,6
    </Expect>
  </Case>
</Cases>
