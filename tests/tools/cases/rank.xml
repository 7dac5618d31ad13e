<Cases>
  <Case name="modes">
    <Rows>
      N
      5
      9
      5
      1
    </Rows>
    <Rank>
      <RankingModes>
        <Mode value="Ordinal"/>
        <Mode value="Dense"/>
        <Mode value="Standard"/>
        <Mode value="Competition"/>
        <Mode value="Fractional"/>
      </RankingModes>
      <SortInfo><Field field="N" order="Descending"/></SortInfo>
    </Rank>
    <Expect status="review">
      N,OrdinalRanking,DenseRanking,StandardRanking,CompetitionRanking,FractionalRanking
      9,1,1,1,1,1
      5,2,2,2,3,2.5
      5,3,2,2,3,2.5
      1,4,3,4,4,4
    </Expect>
  </Case>
</Cases>
