<Cases>
  <Case name="unique-value">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Tile in="1">
      <Method>UniqueValue</Method>
      <UniqueValue><UniqueFields><Field field="G"/></UniqueFields></UniqueValue>
    </Tile>
    <Expect>
      G,N,Tile_Num,Tile_SequenceNum
      ,3,1,1
      a,2,2,1
      a,5,2,2
      b,1,3,1
      b,4,3,2
      b,6,3,3
    </Expect>
  </Case>

  <Case name="unsorted-values">
    <Rows>
      G
      a
      a

      a
    </Rows>
    <Tile in="1">
      <Method>UniqueValue</Method>
      <UniqueValue>
        <UniqueFields><Field field="G"/></UniqueFields>
        <DontSort value="True"/>
      </UniqueValue>
    </Tile>
    <Expect status="review">
      G,Tile_Num,Tile_SequenceNum
      a,1,1
      a,1,2
      ,2,1
      a,3,1
    </Expect>
  </Case>

  <Case name="equal-records-is-not-ntile">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Tile in="1">
      <Method>EqualRecords</Method>
      <EqualRecords><NumTiles value="4"/></EqualRecords>
    </Tile>
    <Expect>
      G,N,Tile_Num,Tile_SequenceNum
      b,1,1,1
      a,2,1,2
      ,3,2,1
      b,4,3,1
      a,5,3,2
      b,6,4,1
    </Expect>
    <Tile in="1">
      <Method>EqualRecords</Method>
      <EqualRecords><NumTiles value="2"/></EqualRecords>
      <GroupFields><Field name="G"/></GroupFields>
    </Tile>
    <Expect>
      G,N,Tile_Num,Tile_SequenceNum
      ,3,1,1
      a,2,1,1
      a,5,2,1
      b,1,1,1
      b,4,1,2
      b,6,2,1
    </Expect>
  </Case>

  <Case name="sorted-and-never-split">
    <Rows>
      G,N
      b,1
      a,2
      ,3
      b,4
      a,5
      b,6
    </Rows>
    <Tile in="1">
      <Method>EqualRecords</Method>
      <EqualRecords>
        <NumTiles value="3"/>
        <EqualRecordsSortField>G</EqualRecordsSortField>
        <EqualRecordsGroupField>G</EqualRecordsGroupField>
      </EqualRecords>
    </Tile>
    <Expect status="review">
      G,N,Tile_Num,Tile_SequenceNum
      ,3,1,1
      a,2,1,2
      a,5,1,3
      b,1,2,1
      b,4,2,2
      b,6,2,3
    </Expect>
  </Case>

  <Case name="by-amount">
    <Rows>
      N
      1
      2
      3
      6
    </Rows>
    <Tile in="1">
      <Method>EqualSum</Method>
      <EqualSum><NumTiles value="2"/><SumField>N</SumField></EqualSum>
    </Tile>
    <Expect status="review">
      N,Tile_Num,Tile_SequenceNum
      1,1,1
      2,1,2
      3,1,3
      6,2,1
    </Expect>
    <Tile in="1">
      <Method>Manual</Method>
      <Manual><Field>N</Field><Cutoffs>2&#10;5.5</Cutoffs></Manual>
    </Tile>
    <Expect status="review">
      N,Tile_Num,Tile_SequenceNum
      1,1,1
      2,1,2
      3,2,1
      6,3,1
    </Expect>
    <Tile in="1">
      <Method>SmartTile</Method>
      <SmartTile><Field>N</Field><NameField>Short</NameField></SmartTile>
    </Tile>
    <Expect status="review">
      N,Tile_Num,Tile_SequenceNum,SmartTile_Name
      1,-1,1,Below Average
      2,0,1,Average
      3,0,2,Average
      6,1,1,Above Average
    </Expect>
  </Case>
</Cases>
