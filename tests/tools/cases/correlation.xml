<Cases>
  <Case name="pearson">
    <Rows>
      X,Y,Z
      1,6,1
      2,4,3
      3,2,2
    </Rows>
    <PearsonCorrelation><Fields><Field name="*Unknown"/></Fields></PearsonCorrelation>
    <MultiFieldFormula>
      <FieldType>Numeric</FieldType>
      <Fields><Field name="*Unknown"/></Fields>
      <Expression>Round([_CurrentField_], 0.25)</Expression>
    </MultiFieldFormula>
    <Expect>
      FieldName,X,Y,Z
      X,1,-1,0.5
      Y,-1,1,-0.5
      Z,0.5,-0.5,1
    </Expect>
    <PearsonCorrelation in="1">
      <Fields><Field name="X"/><Field name="Y"/></Fields>
      <Covariance value="True"/>
    </PearsonCorrelation>
    <MultiFieldFormula>
      <FieldType>Numeric</FieldType>
      <Fields><Field name="*Unknown"/></Fields>
      <Expression>Round([_CurrentField_], 0.25)</Expression>
    </MultiFieldFormula>
    <Expect>
      Result
      -2
    </Expect>
  </Case>

  <Case name="spearman">
    <Rows>
      X,Y,Z
      1,6,1
      2,4,3
      3,2,2
    </Rows>
    <SpearmanCorrCoeff.yxmc>
      <Value name="Input.Field Selection">Variable1=X&#10;Variable2=Z&#10;</Value>
    </SpearmanCorrCoeff.yxmc>
    <Expect>
      Result
      0.5
    </Expect>
  </Case>
</Cases>
