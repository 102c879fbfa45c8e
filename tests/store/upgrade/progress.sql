PRAGMA application_id = 1179407442;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE cards (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        -- The card as last seen, by which it is recognised after an edit.
        deck INTEGER NOT NULL REFERENCES decks,
        position INTEGER,            -- in its file, shared by siblings, NULL if it cannot be read
        line INTEGER NOT NULL,
        name TEXT NOT NULL,
        has_own_name INTEGER NOT NULL,
        variant TEXT NOT NULL,
        question TEXT NOT NULL,
        answer TEXT NOT NULL,
        detail TEXT NOT NULL,        -- the start of its code and choices, without spacing
        tags TEXT NOT NULL,          -- each between newlines
        orphaned INTEGER NOT NULL DEFAULT 0,
        former TEXT,                 -- what it was before an inferred match, until it is answered
        log_size INTEGER NOT NULL DEFAULT 0,  -- the newest log number when it first appeared
        -- Its state, which a replay of its log entries gives again.
        box INTEGER NOT NULL DEFAULT 0,
        last_day INTEGER,
        wait_days INTEGER NOT NULL DEFAULT 0,
        due INTEGER,
        missed_days INTEGER NOT NULL DEFAULT 0,
        lapses INTEGER NOT NULL DEFAULT 0,
        suspended INTEGER NOT NULL DEFAULT 0,
        reviews INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0   -- rises with each change of state
    );
INSERT INTO "cards" VALUES(1,1,0,2,'home-bin-path',0,'c1','$HOME/{[\ldots]}:$PATH','bin','','',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(2,1,1,3,'errors-go-std-output-std',0,'c1','Errors go to **[cerr`]** and output to `std.','`std','','',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(3,1,1,3,'errors-go-std-output-std',0,'c2','Errors go to `std and output to **[cout`]**.','`std','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(4,1,2,4,'use-x-len-items-count',0,'c1','Use `x = [...](items)` to count, and `sum(items)` to add.','len','','',0,NULL,0,5,739983,14,739997,0,0,0,1,1);
INSERT INTO "cards" VALUES(5,1,2,4,'use-x-len-items-count',0,'c2','Use `x = len(items)` to count, and `[adds](items)` to add.','sum','','',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(6,1,3,5,'euler-e-i-pi-1',0,'c1','Euler: $e^{[\ldots]} + 1 = 0$','i\pi','','',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(7,1,3,5,'euler-e-i-pi-1',0,'c2','Euler: $e^{i\pi} + 1 = {[\text{a digit}]}$','0','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(8,1,4,6,'sinx-text-sine-alphax',0,'c1','$\sin{[\ldots]}$ and $\text{the sine}$ and $\alpha x$','x','','',0,NULL,0,5,739983,15,739998,0,0,0,1,1);
INSERT INTO "cards" VALUES(9,1,4,6,'sinx-text-sine-alphax',0,'c2','$\sin{x}$ and $\text{the [...]}$ and $\alpha x$','sine','','',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(10,1,4,6,'sinx-text-sine-alphax',0,'c3','$\sin{x}$ and $\text{the sine}$ and ${[\ldots]}x$','\alpha','','',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(11,1,5,7,'unbelievable-bold-f-x',0,'c1','un[...]able, **bold** and f(x)','believ','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(12,1,5,7,'unbelievable-bold-f-x',0,'c2','unbelievable, **[...]** and f(x)','bold','','',0,NULL,0,5,739983,13,739996,0,0,0,1,1);
INSERT INTO "cards" VALUES(13,1,5,7,'unbelievable-bold-f-x',0,'c3','unbelievable, **bold** and **[...]**(x)','f','','',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(14,1,6,8,'lima-lies-peru-as-cusco',0,'c1','**[...]**, as does **[...]**.','Lima lies in Peru, Cusco','','',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(15,1,6,8,'lima-lies-peru-as-cusco',0,'c2','Lima lies in **[...]**, as does Cusco.','Peru','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(16,1,6,8,'lima-lies-peru-as-cusco',0,'c3','Lima lies in Peru, as does **[...]**.','Cusco','','',0,NULL,0,5,739983,14,739997,0,0,0,1,1);
INSERT INTO "cards" VALUES(17,1,7,9,'猫は動物です',0,'c1','[...]は動物です','猫','','',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(18,1,7,9,'猫は動物です',0,'c2','猫は[...]です','動物','','',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(19,1,8,10,'python-def-twice-n-total',0,'c1','```python
def twice(n):
    [...]
```','total = n * 2
    return total','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(20,1,9,16,'twice-n-2-n',0,'c1','Twice {{ n }} is [...].','{{ 2 * n }}','n=4','',0,NULL,0,5,739983,15,739998,0,0,0,1,1);
INSERT INTO "cards" VALUES(21,1,10,18,'name-two-primes',0,'','Name two primes.','- two
- three','','',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(22,1,11,20,'café',0,'','café','_coffee_','','',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(23,1,11,20,'café',0,'reverse','_coffee_','café','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(24,1,12,23,'work-it-out',0,'','Work it out.','','','',0,NULL,0,5,739983,13,739996,0,0,0,1,1);
INSERT INTO "cards" VALUES(25,1,13,25,'work-it-out-2',0,'','Work it out.','','','',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(26,1,14,27,'tree',0,'','Which is a tree?','oak','fernmossoak','',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(27,1,15,30,'total',0,'','What is the total?','','total=0total+=len("alinetomakethecodelong0")total+=len("alinetomakethecodelong1")total+=len("alinetomakethecodelong2")total+=len("alinetomakethecodelong3")total+=len("alinetomakethecodelong4")total+=len("alinetomakethecodelong5")total+=len("alinetomakethecodelong6")total+=len("alinetomakethecodelong7")total+=len("alinetomakethecodelong8")total+=len("alinetomakethecodelong9")total+=len("alinetomakethecodelong10")total+=len("alinetomakethecodelong11")total+=len("alinetomakethecodelong12")total+=len("alinetomakethecodelong13")total+=len("alinetomakethecodelong14")total+=len("alinetomakethecodelong15")total+=len("alinetomakethecodelong16")total+=len("alinetomakethecodelong17")total+=len("alinetomakethecodelong18")total+=len("alinetomakethecodelong19")total+=len("alinetomakethecodelong20")total+=len("alinetomakethecodelong21")total+=len("alinetomakethecodelong22")total+=len("alinetomakethecodelong23")total+=len("alinetomakethecodelong24")total+=len("alinetomakethecodelong25")total+=len("ali','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(28,2,0,3,'x-2-at-3',0,'','What is $x^2$ at 3?','9','','',0,NULL,0,5,739983,14,739997,0,0,0,1,1);
INSERT INTO "cards" VALUES(29,2,1,7,'leaf-predicts-mean',0,'c1','A leaf predicts the **[...]**.','mean','','',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(30,3,0,3,'where-text-files',0,'','Where are the text files?','C:\*.txt','','',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(31,3,1,7,'b-bold-b-b-c',0,'','<b>bold</b> and a_b_c','x &lt; y','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(32,3,2,11,'much',0,'','How much?','$5 or $6','','',0,NULL,0,5,739983,13,739996,0,0,0,1,1);
INSERT INTO "cards" VALUES(33,3,3,15,'paris-france',0,'c1','**[...]** is in France','Paris','','',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(34,3,3,15,'paris-france',0,'c2','Paris is in **[...]**','France','','',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(35,3,4,18,'moon',0,'','moon','luna','','',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(36,4,0,8,'uses',1,'','Name four things that decision trees are used for.','Classification, regression, measuring feature importance, and feature selection.','','
trees
',0,NULL,0,5,739983,15,739998,0,0,0,1,1);
INSERT INTO "cards" VALUES(37,4,1,13,'hyperparameters',1,'','Name five hyperparameters that limit how a tree grows.','- `max_depth`: the most splits on a path
- `min_samples_split`: the fewest samples that may be split
- `min_samples_leaf`: the fewest samples in a leaf
- `max_leaf_nodes`: the most leaves
- `max_features`: the features tried at each node','','
trees
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(38,4,2,26,'split-or-leaf',1,'','Which setting guarantees that every prediction rests on at least 20 training samples?','`min_samples_leaf=20`','`max_leaf_nodes=20``min_samples_leaf=20``min_samples_split=20`','
trees
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(39,4,3,35,'hyperparameter-effects',1,'','What happens to a tree''s bias and variance as you raise `max_depth` or `max_leaf_nodes`? And as you raise `min_samples_split` or `min_samples_leaf`?','More depth or leaves: **less bias, more variance**. Higher `min_samples_*`: **the reverse**.

R² when predicting diabetes progression from BMI:

| Limit | Train | Test | Fit |
|---|--:|--:|---|
| `max_depth=1` | {{ depth[1][0]:.2f }} | {{ depth[1][1]:.2f }} | under |
| `max_depth=2` | {{ depth[2][0]:.2f }} | {{ depth[2][1]:.2f }} | |
| `max_depth=8` | {{ depth[8][0]:.2f }} | {{ depth[8][1]:.2f }} | over |
| `min_samples_leaf=1` | {{ leaf[1][0]:.2f }} | {{ leaf[1][1]:.2f }} | over |
| `min_samples_leaf=40` | {{ leaf[40][0]:.2f }} | {{ leaf[40][1]:.2f }} | |
| `min_samples_leaf=150` | {{ leaf[150][0]:.2f }} | {{ leaf[150][1]:.2f }} | under |','fromflashtree.datasetsimportload_diabetesfromflashtree.treeimportDecisionTreeRegressor,train_test_splitdiabetes=load_diabetes(scaled=False)X_train,X_test,y_train,y_test=train_test_split(diabetes.columns("bmi"),diabetes.target,random_state=4)defscores(**limit):model=DecisionTreeRegressor(**limit).fit(X_train,y_train)return[model.score(X_train,y_train),model.score(X_test,y_test)]depth={d:scores(max_depth=d)fordin[1,2,8]}leaf={n:scores(min_samples_leaf=n)fornin[1,40,150]}','
trees
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(40,4,4,72,'loose-limit',1,'','Grown without limits, a tree on iris has depth {{ full.get_depth() }} and {{ full.get_n_leaves() }} leaves. How many leaves does it have with `max_depth={{ max_depth }}`?','A limit that does not bind changes nothing. Growth stops once the leaves are pure.','fromflashtree.datasetsimportload_irisfromflashtree.treeimportDecisionTreeClassifierX,y=load_iris(return_X_y=True)max_depth=10full=DecisionTreeClassifier().fit(X,y)limited=DecisionTreeClassifier(max_depth=max_depth).fit(X,y)','
trees
',0,NULL,0,5,739983,14,739997,0,0,0,1,1);
INSERT INTO "cards" VALUES(41,4,5,94,'max-features',1,'','In a random forest, raising `max_features` tends to raise the variance. Does that rule hold for a single tree?','In a forest, fewer features make the trees less alike, so their average is steadier. One tree has no average: sampling features only adds chance to its splits. On Friedman-1 data, trying all ten features instead of one lowers both its variance and its bias.','importmathimportrandomfromstatisticsimportmean,pvariancefromflashtree.treeimportDecisionTreeRegressorrng=random.Random(0)defrows(count):return[[rng.random()for_inrange(10)]for_inrange(count)]deffriedman(x):wave=10*math.sin(math.pi*x[0]*x[1])returnwave+20*(x[2]-0.5)**2+10*x[3]+5*x[4]X_test,training_sets=rows(40),[rows(300)for_inrange(6)]deferrors(max_features):runs=[]forseed,Xinenumerate(training_sets):y=[friedman(x)+rng.gauss(0,1)forxinX]model=DecisionTreeRegressor(max_features=max_features,random_state=seed)runs.append(list(model.fit(X,y).predict(X_test)))by_row=list(zip(X_test,list(zip(*runs))))bias=mean([(mean(guesses)-friedman(x))**2forx,guessesinby_row])return{"bias²":bias,"variance":mean([pvariance(g)for_,ginby_row])}one,ten=errors(1),errors(10)','
trees
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(42,4,6,137,'split-metrics',1,'','Which two impurity measures does a classification tree usually choose between?','- Gini
- entropy','','
trees
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(43,4,7,144,'default-criteria',1,'c1','By default, a classification tree splits by **[...]**, and a regression tree by squared error.','Gini impurity','','
trees
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(44,4,7,144,'default-criteria',1,'c2','By default, a classification tree splits by Gini impurity, and a regression tree by **[...]**.','squared error','','
trees
',0,NULL,0,5,739983,15,739998,0,0,0,1,1);
INSERT INTO "cards" VALUES(45,4,8,149,'gini',1,'','Gini impurity is the chance of what?','Of mislabelling a random sample from the node, if its label is drawn at random from the node''s own class mix.

$$G = 1 - \sum_k p_k^2$$','','
trees
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(46,4,9,157,'gini-range',1,'','When is Gini impurity lowest and when highest, and what are those values?','- **0** for a pure node.
- **1 − 1/k** for an even mix of k classes: {{ two }} for two, {{ three:.3f }} for three. It never reaches 1.','fromflashtree.treeimportginipure,two,three=gini([10,0]),gini([5,5]),gini([5,5,5])','
trees
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(47,4,10,171,'entropy',1,'','What is the formula for a node''s entropy?','$$H = -\sum_k p_k \log_2 p_k$$

The sum runs over the classes present in the node, and $p_k$ is the share of class k.','','
trees
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(48,4,11,179,'entropy-range',1,'','When is entropy lowest and when highest, and what are those values?','- **0** for a pure node.
- **log₂k** for an even mix of k classes. That is {{ two:.0f }} only for two classes: the three species of iris give {{ iris:.3f }}.','fromflashtree.treeimportentropypure,two,iris=entropy([10,0]),entropy([5,5]),entropy([50,50,50])','
trees
',0,NULL,0,5,739983,13,739996,0,0,0,1,1);
INSERT INTO "cards" VALUES(49,4,12,195,'non-parametric',1,'','Is a decision tree parametric or non-parametric, and why?','**Non-parametric.** A parametric model fixes the *number* of its parameters before it sees the data. A tree''s number of splits grows with the data.','','
trees
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(50,4,13,201,'overfitting',1,'','Name five ways to reduce a tree''s overfitting.','- Lower `max_depth`
- Raise `min_samples_split` or `min_samples_leaf`
- Prune (`ccp_alpha`)
- Train on more samples
- Use fewer features','fromflashtree.datasetsimportload_breast_cancerfromflashtree.treeimportDecisionTreeClassifier,train_test_splitcancer=load_breast_cancer()X_train,X_test,y_train,y_test=train_test_split(cancer.columns("meanradius"),cancer.target,random_state=0)max_depth=10model=DecisionTreeClassifier(max_depth=max_depth).fit(X_train,y_train)train_accuracy=model.score(X_train,y_train)test_accuracy=model.score(X_test,y_test)','
trees
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(51,4,14,231,'class-balance',1,'','Balancing the classes is a cure for which problem?','Bias toward the majority class','BiastowardthemajorityclassOverfittingSlowtraining','
trees
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(52,4,15,238,'feature-importance',1,'','How does a tree work out a feature''s importance?','It adds up the **impurity decrease** of every split on that feature, each **weighted by the samples** that reach it, then **normalises** so that the importances sum to 1.','','
trees
',0,NULL,0,5,739983,14,739997,0,0,0,1,1);
INSERT INTO "cards" VALUES(53,4,16,245,'importance-xor',1,'','This tree learns XOR. What is the importance of the root''s feature?

{{ model.draw(show=["counts"]) }}','Both children are as mixed as the root, so its split decreases no impurity and earns nothing. Importance counts neither splits nor position.','fromflashtree.treeimportDecisionTreeClassifierX,y=[[0,0],[0,1],[1,0],[1,1]],["same","differ","differ","same"]model=DecisionTreeClassifier().fit(X,y,feature_names=["a","b"])importance=model.feature_importances_[model.root_.feature]','
trees
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(54,4,17,270,'node-purity',1,'','When is a node impure, and why does a tree need a number for that?','Unless all its samples share one class. Most splits leave both sides impure, so comparing them needs a measure of *how* impure, such as Gini or entropy.','','
trees
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(55,4,18,276,'weighting-leaves',1,'','How do the impurities of two leaves combine into the impurity of their split?','As an average, with each leaf weighted by its share of the samples.','','
trees
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(56,4,19,280,'gini-one-leaf',1,'','Of the patients with chest pain, {{ sick }} have heart disease and {{ well }} do not. What is this leaf''s Gini impurity?','Use only this leaf''s counts, and square each share:

1 − ({{ sick }}/{{ total }})² − ({{ well }}/{{ total }})² = {{ impurity:.3f }}','fromflashtree.treeimportginisick,well=105,39total=sick+wellimpurity=gini([sick,well])','
trees
',0,NULL,0,5,739983,15,739998,0,0,0,1,1);
INSERT INTO "cards" VALUES(57,4,20,302,'gini-chest-pain',1,'','What is the Gini impurity of splitting these patients by chest pain?

| Chest pain | Heart disease | No disease |
|---|--:|--:|
| Yes | {{ left[0] }} | {{ left[1] }} |
| No | {{ right[0] }} | {{ right[1] }} |','- Yes: 1 − ({{ left[0] }}/{{ sum(left) }})² − ({{ left[1] }}/{{ sum(left) }})² = {{ gini(left):.3f }}
- No: 1 − ({{ right[0] }}/{{ sum(right) }})² − ({{ right[1] }}/{{ sum(right) }})² = {{ gini(right):.3f }}
- Split: ({{ sum(left) }} × {{ gini(left):.3f }} + {{ sum(right) }} × {{ gini(right):.3f }}) / {{ sum(left + right) }} = {{ weighted:.3f }}','fromflashtree.treeimportgini,split_impurityleft=[105,39]#withheartdisease,withoutright=[34,125]weighted=split_impurity([left,right])','
trees
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(58,4,21,333,'best-split',1,'','Which attribute becomes the root of the heart disease tree?

| Attribute | Leaves'' Gini | Weighted |
|---|---|--:|
| Chest pain | {{ leaves["chest pain"]:.3f }} | {{ weighted["chest pain"]:.3f }} |
| Blood circulation | {{ leaves["blood circulation"]:.3f }} | {{ weighted["blood circulation"]:.3f }} |
| Blocked arteries | {{ leaves["blocked arteries"]:.3f }} | {{ weighted["blocked arteries"]:.3f }} |','The split with the lowest weighted impurity wins, here {{ weighted[root]:.3f }}.','fromflashtree.treeimportgini,split_impurity#Threeseparatetables,whosetotalsdiffer.The45isinferredfromthepublished0.381.splits={"chestpain":[[105,39],[34,125]],"bloodcirculation":[[37,127],[100,33]],"blockedarteries":[[92,31],[45,129]],}leaves={name:[gini(leaf)forleafinsplits[name]]fornameinsplits}weighted={name:split_impurity(splits[name])fornameinsplits}root,_,highest=sorted(splits,key=lambdaname:weighted[name])purest_leaf=min(splits,key=lambdaname:min(leaves[name]))blockedarteriesbloodcirculationchestpain','
trees
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(59,4,22,370,'midpoint-thresholds',1,'','The patients in a node weigh {{ weights }} kg. Which thresholds does the tree try for weight?','A numeric feature is split midway between neighbouring values.','fromflashtree.treeimportcandidate_thresholdsweights=[60,70,74,90]thresholds=candidate_thresholds(weights)','
trees
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(60,4,23,391,'why-trees',1,'','Give two reasons to learn single trees, though other models often predict better.','- A tree can be drawn and read, so each prediction can be explained.
- Trees underlie random forests, boosting, stacking and other ensembles.','','
trees
',0,NULL,0,5,739983,13,739996,0,0,0,1,1);
INSERT INTO "cards" VALUES(61,4,24,397,'greedy-growth',1,'c1','Training takes, at each node, the split with the largest **[...]**. It goes on until the leaves are pure or a limit binds.','decrease in impurity','','
trees
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(62,4,24,397,'greedy-growth',1,'c2','Training takes, at each node, the split with the largest decrease in impurity. It goes on until **[...]**.','the leaves are pure or a limit binds','','
trees
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(63,4,25,403,'iris-classifier',1,'','Which class does this tree predict: 0 (setosa), 1 (versicolor) or 2 (virginica)?

- Sepal length {{ flower[0] }}, width {{ flower[1] }}
- Petal length {{ flower[2] }}, width {{ flower[3] }}

{{ model.draw() }}','Answering each question from the root down leads to a {{ species }} leaf, with class probabilities {{ probabilities[0]:.2g }}.','fromflashtree.datasetsimportload_irisfromflashtree.treeimportDecisionTreeClassifieriris=load_iris()max_depth=Nonecriterion="gini"model=DecisionTreeClassifier(criterion=criterion,max_depth=max_depth)model.fit(iris.data,iris.target)flower=[5,4,3,2]prediction=model.predict([flower])[0]probabilities=model.predict_proba([flower])species=iris.target_names[prediction]','
trees
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(64,4,26,436,'iris-root',1,'','On iris, the first split sets the setosa flowers apart from the rest. Pick one feature that can do it.','Two splits tie, and either is right: {{ first }} ≤ {{ tied[first] }} and {{ second }} ≤ {{ tied[second] }}.','fromflashtree.datasetsimportload_irisfromflashtree.treeimportDecisionTreeClassifierX,y=load_iris(return_X_y=True)root=DecisionTreeClassifier(max_depth=1).fit(X,y).root_tied={s.feature_name.removesuffix("(cm)"):s.thresholdforsinroot.ties}first,second=sorted(tied)petallengthpetalwidthsepallengthsepalwidth','
trees
',0,NULL,0,5,739983,14,739997,0,0,0,1,1);
INSERT INTO "cards" VALUES(65,4,27,457,'regression-leaves',1,'c1','A regression tree grows like a classifier. When it reduces squared error, a leaf predicts the **[...]** of its targets. When it reduces absolute error, the median.','mean','','
trees
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(66,4,27,457,'regression-leaves',1,'c2','A regression tree grows like a classifier. When it reduces squared error, a leaf predicts the mean of its targets. When it reduces absolute error, the **[...]**.','median','','
trees
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(67,4,28,462,'regressor',1,'','This tree predicts how far diabetes progresses in a year.
What does it predict for a BMI of {{ patient[0] }} and a blood pressure of {{ patient[1] }}?

{{ model.draw() }}','It is the mean target of the {{ model.path(patient)[-1].samples }} training patients in that leaf, since the mean minimises squared error.','fromflashtree.datasetsimportload_diabetesfromflashtree.treeimportDecisionTreeRegressordiabetes=load_diabetes(scaled=False)X,y=diabetes.columns("bmi","bp"),diabetes.targetmax_depth=2model=DecisionTreeRegressor(max_depth=max_depth).fit(X,y)patient=[30,100]prediction=model.predict([patient])[0]','
trees
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(68,4,29,488,'regressor-median',1,'','A diabetes tree is grown with `criterion="absolute_error"`. In one leaf, the targets have a mean of {{ mean(targets):.1f }} and a median of {{ median(targets) }}. What does that leaf predict?','The median minimises absolute error, and outliers pull it less than the mean.','fromstatisticsimportmean,medianfromflashtree.datasetsimportload_diabetesfromflashtree.treeimportDecisionTreeRegressordiabetes=load_diabetes(scaled=False)X,y=diabetes.columns("bmi","bp"),diabetes.targetmodel=DecisionTreeRegressor(criterion="absolute_error",max_depth=2).fit(X,y)prediction=model.predict([[30,100]])[0]targets=[tfort,pinzip(y,model.predict(X))ifp==prediction]','
trees
',0,NULL,0,5,739983,13,739996,0,0,0,1,1);
INSERT INTO "cards" VALUES(69,4,30,516,'iris-sklearn',1,'','Here `probabilities` comes out as {{ probabilities }}. What is `prediction`?','`predict` gives the likeliest class. The columns follow `model.classes_`, which is {{ model.classes_ }}.','fromsklearn.datasetsimportload_irisfromsklearn.treeimportDecisionTreeClassifierX,y=load_iris(return_X_y=True)model=DecisionTreeClassifier().fit(X,y)flower=[5,4,3,2]probabilities=model.predict_proba([flower])prediction=model.predict([flower])[0]','
trees
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(70,4,31,538,'regressor-sklearn',1,'','The patient''s leaf holds {{ len(leaf) }} targets, with a sum of {{ leaf.sum():.0f }} and a median of {{ np.median(leaf):g }}. What is `prediction`?','The default criterion is `squared_error`, so the leaf predicts its mean: {{ leaf.sum():.0f }} / {{ len(leaf) }} = {{ prediction:.3f }}.','importnumpyasnpfromsklearn.datasetsimportload_diabetesfromsklearn.treeimportDecisionTreeRegressorX,y=load_diabetes(return_X_y=True,scaled=False)X=X[:,[2,3]]#BMIandbloodpressuremodel=DecisionTreeRegressor(max_depth=2).fit(X,y)patient=[30,100]prediction=model.predict([patient])[0]leaf=y[model.apply(X)==model.apply([patient])]','
trees
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(71,5,0,13,'gini-from-counts',1,'','A node''s class counts are {{ counts }}. What is its Gini impurity?','1 − {{ squares }} = {{ impurity:.3f }}','fromflashtree.treeimportginicounts=random.sample(range(1,10),random.randint(2,4))n=sum(counts)impurity=gini(counts)squares="−".join(f"({c}/{n})²"forcincounts)last=counts[-1]/nsquare_dropped=impurity+last**2-last','
trees
drills
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(72,5,1,34,'entropy-from-counts',1,'','A node''s class counts are {{ counts }}. What is its entropy, in bits?','{{ terms }} = {{ bits:.3f }}','frommathimportlog,log2,log10fromflashtree.treeimportentropycounts=random.sample(range(1,10),random.randint(2,3))n=sum(counts)bits=entropy(counts)terms="".join(f"−{c}/{n}×log₂({c}/{n})"forcincounts)no_weights=-sum(log2(c/n)forcincounts)','
trees
drills
',0,NULL,0,5,739983,15,739998,0,0,0,1,1);
INSERT INTO "cards" VALUES(73,5,2,56,'highest-impurity',1,'','What is the highest {{ measure }} that a node can have with {{ k }} classes?','It is highest when each class has a share of 1/{{ k }}: {{ formula[measure] }} = {{ highest[measure]:.3f }}','frommathimportlog2k=random.randint(3,12)highest={"Giniimpurity":1-1/k,"entropy":log2(k)}formula={"Giniimpurity":f"1−1/{k}","entropy":f"log₂({k})"}measure,other=random.sample(list(highest),2)','
trees
drills
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(74,5,3,78,'weighted-impurity',1,'','What is the weighted Gini impurity of this split?

| Leaf | Class counts | Gini |
|---|---|--:|
| Left | {{ left }} | {{ g_left:.3f }} |
| Right | {{ right }} | {{ g_right:.3f }} |','({{ m }} × {{ g_left }} + {{ n }} × {{ g_right }}) / {{ m + n }} = {{ weighted:.3f }}','fromflashtree.treeimportgini,information_gain,split_impuritym,n=random.sample([4,5,10,20],2)#sizeswhoseGinineedsnoroundinga,b=random.randint(1,m//2),random.randint(1,n//2)left,right=[m-a,a],[b,n-b]g_left,g_right=gini(left),gini(right)weighted=split_impurity([left,right])weights_swapped=(n*g_left+m*g_right)/(m+n)','
trees
drills
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(75,5,4,106,'information-gain',1,'','What is the information gain of this split?

| Node | Samples | Entropy |
|---|--:|--:|
| Parent | {{ m + n }} | {{ h_parent:.3f }} |
| Left | {{ m }} | {{ h_left:.3f }} |
| Right | {{ n }} | {{ h_right:.3f }} |','{{ h_parent:.3f }} − ({{ m }} × {{ h_left:.3f }} + {{ n }} × {{ h_right:.3f }}) / {{ m + n }} ≈ {{ gain:.3f }}','fromflashtree.treeimportentropy,information_gainleft=[random.randint(5,9),random.randint(1,2)]right=[random.randint(2,6),random.randint(10,16)]m,n=sum(left),sum(right)h_parent=entropy([left[0]+right[0],left[1]+right[1]])h_left,h_right=entropy(left),entropy(right)gain=information_gain([left,right])plain_mean=h_parent-(h_left+h_right)/2','
trees
drills
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(76,5,5,138,'best-of-three',1,'','A node of 20 samples can be split in three ways. Which does the tree take?

| Split on | Leaf sizes | Leaves'' Gini |
|---|---|---|
| age | {{ sizes["age"] }} | {{ ginis["age"]:.2f }} |
| income | {{ sizes["income"] }} | {{ ginis["income"]:.2f }} |
| tenure | {{ sizes["tenure"] }} | {{ ginis["tenure"]:.2f }} |','The lowest weighted impurity wins. For {{ best }} it is ({{ sizes[best][0] }} × {{ ginis[best][0]:.2f }} + {{ sizes[best][1] }} × {{ ginis[best][1]:.2f }}) / 20 ≈ {{ score[best]:.2f }}, against {{ score[purest_leaf]:.2f }} for {{ purest_leaf }} and {{ score[highest]:.2f }} for {{ highest }}.','fromflashtree.treeimportgini,split_impuritylefts=[[random.randint(7,9),random.randint(1,2)],[random.randint(1,3),0],[random.randint(4,7),random.randint(5,6)],]names=random.sample(["age","income","tenure"],3)splits={name:[[a,b],[10-a,10-b]]forname,(a,b)inzip(names,lefts)}sizes={name:[sum(leaf)forleafinsplits[name]]fornameinnames}ginis={name:[gini(leaf)forleafinsplits[name]]fornameinnames}score={name:split_impurity(splits[name])fornameinsorted(names)}best,_,highest=sorted(names,key=lambdaname:score[name])purest_leaf=min(names,key=lambdaname:min(ginis[name]))ageincometenure','
trees
drills
',0,NULL,0,5,739983,14,739997,0,0,0,1,1);
INSERT INTO "cards" VALUES(77,5,6,178,'candidate-thresholds',1,'','In a node, a feature has the values {{ values }}. Which thresholds does the tree try?','In order, the distinct values are {{ sorted(set(values)) }}. Midway between neighbours lie {{ thresholds:g }}.','fromflashtree.treeimportcandidate_thresholdsvalues=random.sample(range(1,21),4)values.append(random.choice(values[:3]))thresholds=candidate_thresholds(values)unsorted={(a+b)/2fora,binzip(values,values[1:])}','
trees
drills
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(78,5,7,198,'best-threshold',1,'','At which threshold on x does a Gini tree first split these rows?

{{ table }}','The best cut lies midway between {{ x[low.samples - 1] }} and {{ x[low.samples] }}. Its weighted Gini is ({{ low.samples }} × {{ low.impurity:.3f }} + {{ high.samples }} × {{ high.impurity:.3f }}) / {{ len(x) }} = {{ root.impurity - root.gain:.3f }}.','fromstatisticsimportmedianfromflashtree.treeimportDecisionTreeClassifier,gini#Inthesepatternsonecutisbest,andthetwomistakespickothers.pattern=random.choice(["AAAAABA","AABBAAB","AAAAABAB","AAABBAAB","AAAAABBA"])y=list(pattern[::random.choice([1,-1])])x=sorted(random.sample(range(1,30),len(y)))table="x"+"".join(f"{v:4}"forvinx)+"\nclass"+"".join(y)root=DecisionTreeClassifier(max_depth=1).fit([[v]forvinx],y,feature_names=["x"]).root_defplain_gini(side):return1-sum((side.count(c)/len(side))**2forcin"AB")cut=min(range(1,len(y)),key=lambdai:plain_gini(y[:i])+plain_gini(y[i:]))unweighted_best=(x[cut-1]+x[cut])/2low,high=root.left,root.right','
trees
drills
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(79,5,8,233,'trace-a-row',1,'','Which leaf does the row x = {{ x }}, y = {{ y }} reach?

```text
x ≤ {{ a }}?
├─ yes: y ≤ {{ b }}?
│  ├─ yes: leaf 1
│  └─ no: leaf 2
└─ no: y ≤ {{ c }}?
   ├─ yes: leaf 3
   └─ no: leaf 4
```','Is {{ x }} ≤ {{ a }}? {{ "Yes" if x <= a else "No" }}. Is {{ y }} ≤ {{ b if x <= a else c }}? {{ "Yes" if reached % 2 else "No" }}. So it reaches leaf {{ reached }}.','a,b,c=random.sample(range(4,20,2),3)x,y=random.choice([(a,random.randrange(3,20,2)),(a-3,b),(a+3,c)])defleaf(is_yes):ifis_yes(x,a):return1ifis_yes(y,b)else2return3ifis_yes(y,c)else4reached=leaf(lambdavalue,limit:value<=limit)strictly_less=leaf(lambdavalue,limit:value<limit)flipped=leaf(lambdavalue,limit:value>limit)','
trees
drills
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(80,5,9,267,'leaf-probabilities',1,'','What probabilities does this tree give the classes A, B and C for x = {{ x }}?
Each node shows its counts as (A / B / C).

{{ model.draw(show=["counts"]) }}','The row reaches the leaf with counts {{ counts:g }}. Divide each by their total, {{ sum(counts):g }}.','fromflashtree.treeimportDecisionTreeClassifierlow,high=random.sample(range(1,9),3),random.sample(range(1,9),3)X=[[2]]*sum(low)+[[7]]*sum(high)y=[labelforlabel,countinzip("ABCABC",low+high)for_inrange(count)]model=DecisionTreeClassifier().fit(X,y,feature_names=["x"])x=random.randint(1,8)counts=model.path([x])[-1].countsprobabilities=model.predict_proba([[x]])[0]one_hot=[int(count==max(counts))forcountincounts]parents_mix=model.root_.value','
trees
drills
',0,NULL,0,5,739983,13,739996,0,0,0,1,1);
INSERT INTO "cards" VALUES(81,5,10,298,'leaf-value',1,'','A regression tree is grown with `criterion="{{ criterion }}"`. One leaf holds the targets {{ y }}. What does it predict?','The value with the least `{{ criterion }}` is {{ working[criterion] }}.','fromstatisticsimportmean,mediany=random.sample(range(1,30),random.randint(4,5))value={"squared_error":mean(y),"absolute_error":median(y)}working={"squared_error":f"themean,{sum(y)}/{len(y)}","absolute_error":f"themedian,themiddleof{sorted(y)}",}criterion,other=random.sample(list(value),2)','
trees
drills
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(82,5,11,318,'variance-reduction',1,'','A regression node has a variance of {{ parent:g }}. A split sends the targets {{ left }} left and {{ right }} right. By how much does the split reduce the variance?','- Left: ({{ d }}² + {{ d }}²) / 2 = {{ v_left:g }}
- Right: ({{ e }}² + 0² + {{ e }}²) / 3 = {{ v_right:g }}
- Fall: {{ parent:g }} − (2 × {{ v_left:g }} + 3 × {{ v_right:g }}) / 5 = {{ reduction:.2f }}','fromflashtree.treeimportsquared_errora,b=random.randint(4,8),random.randint(12,16)#wholemeanskeepthesumseasyd,e=random.randint(1,3),random.choice([3,6])left,right=[a-d,a+d],[b-e,b,b+e]parent=squared_error(left+right)v_left,v_right=squared_error(left),squared_error(right)reduction=parent-(2*v_left+3*v_right)/5n_minus_one=parent-(2*v_left*2/1+3*v_right*3/2)/5sums_of_squares=5*reductionunweighted=parent-(v_left+v_right)/2','
trees
drills
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(83,5,12,347,'outside-the-range',1,'','A regression tree is fully grown on x = {{ x }} and y = {{ y }}. What does it predict for x = {{ new }}?','No threshold lies beyond the training data, so x = {{ new }} shares a leaf with x = {{ x[0] if new < x[0] else x[-1] }}, whose target is {{ prediction }}.','fromflashtree.treeimportDecisionTreeRegressorslope,start=random.choice([-3,-2,2,3,5]),random.randint(40,60)x=sorted(random.sample(range(5,12),4))y=[start+slope*valueforvalueinx]model=DecisionTreeRegressor().fit([[value]forvalueinx],y,feature_names=["x"])new=random.choice([0,1,2,14,15,20])prediction=round(model.predict([[new]])[0])along_the_line=start+slope*new','
trees
drills
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(84,5,13,371,'importances',1,'','A tree has these three splits. What is the importance of {{ asked }}?

| Split on | Samples | Fall in Gini |
|---|--:|--:|
| {{ features[0] }} | {{ samples[0] }} | {{ gains[0]:.2f }} |
| {{ features[1] }} | {{ samples[1] }} | {{ gains[1]:.2f }} |
| {{ features[2] }} | {{ samples[2] }} | {{ gains[2]:.2f }} |','Samples × fall gives {{ credit:g }}. Of their total, {{ asked }} has {{ earned:g }} / {{ sum(credit):g }} = {{ earned / sum(credit):.3f }}.','features=random.sample(["age","age","income"],3)left=random.choice([20,30,40,60,70,80])samples=[100,left,100-left]gains=random.sample([0.04,0.06,0.10,0.12,0.22],3)asked=random.choice(["age","income"])own=[iforiinrange(3)iffeatures[i]==asked]credit=[n*gainforn,gaininzip(samples,gains)]earned=sum(credit[i]foriinown)counting_splits=len(own)/3no_weights=sum(gains[i]foriinown)/sum(gains)not_normalised=earned/100','
trees
drills
',0,NULL,0,5,739983,15,739998,0,0,0,1,1);
INSERT INTO "cards" VALUES(85,5,14,405,'legal-cuts',1,'','A node has {{ n }} rows, all with different values of x. With `min_samples_split={{ split }}` and `min_samples_leaf={{ leaf }}`, how many cuts on x are allowed?','The node may be split, as {{ n }} ≥ {{ split }}. The left side may take from {{ leaf }} to {{ n - leaf }} rows, which makes {{ n - leaf }} − {{ leaf }} + 1 = {{ cuts }} cuts.','n,leaf=random.randint(16,30),random.randint(2,5)split=random.randint(leaf+1,8)cuts=n-2*leaf+1split_for_leaf=n-2*split+1','
trees
drills
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(86,5,15,427,'most-leaves',1,'','A tree is grown on {{ n }} samples with `max_depth={{ depth }}` and `min_samples_leaf={{ size }}`. At most how many leaves can it have?','The depth allows 2^{{ depth }} = {{ by_depth }} leaves. The samples fill at most ⌊{{ n }} / {{ size }}⌋ = {{ by_size }}. The smaller limit binds.','depth,size=random.randint(3,6),random.choice([4,5,8,10])n=random.randrange(60,310,10)by_depth,by_size=2**depth,n//sizeleaves=min(by_depth,by_size)','
trees
drills
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(87,5,16,446,'next-leaf',1,'','Under `max_leaf_nodes`, a tree has room for one more split. Which leaf gets it?

| Leaf | Samples | Gini | Best gain |
|---|--:|--:|--:|
| left | {{ samples["left"] }} | {{ gini["left"]:.2f }} | {{ gain["left"]:.2f }} |
| middle | {{ samples["middle"] }} | {{ gini["middle"]:.2f }} | {{ gain["middle"]:.2f }} |
| right | {{ samples["right"] }} | {{ gini["right"]:.2f }} | {{ gain["right"]:.2f }} |','Samples × gain is {{ credit["left"]:g }} on the left, {{ credit["middle"]:g }} in the middle and {{ credit["right"]:g }} on the right. The largest goes first.','leaves=["left","middle","right"]defdraw(options):returndict(zip(leaves,random.sample(options,3)))samples=draw([100,200,300,400,600])gain=draw([0.07,0.11,0.13,0.17,0.19,0.23])#primes,sothatnoproductstiecredit={leaf:samples[leaf]*gain[leaf]forleafinleaves}best=max(leaves,key=lambdaleaf:credit[leaf])local_gain=max(leaves,key=lambdaleaf:gain[leaf])most_impure=[leafforleafinleavesifleafnotin(best,local_gain)][0]gini=draw([0.28,0.32,0.36,0.40])|{most_impure:random.randint(44,50)/100}leftmiddleright','
trees
drills
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(88,5,17,479,'weakest-link',1,'','A node holds {{ n }} of a tree''s 200 samples and has a Gini impurity of {{ before:.2f }}. The {{ leaves }} leaves below it have a weighted Gini of {{ after:.2f }}. At what `ccp_alpha` does pruning them back to that node break even?','{{ n }}/200 × ({{ before:.2f }} − {{ after:.2f }}) / ({{ leaves }} − 1) = {{ alpha:.4f }}','n,leaves=random.choice([20,40,50,80,120]),random.randint(3,6)before,after=random.randint(30,50)/100,random.randint(5,20)/100saved=n/200*(before-after)alpha=saved/(leaves-1)by_leaves=saved/leavesno_weighting=(before-after)/(leaves-1)','
trees
drills
',0,NULL,0,5,739983,14,739997,0,0,0,1,1);
INSERT INTO "cards" VALUES(89,5,18,501,'class-weights',1,'','A leaf holds {{ zeros }} samples of class 0 and {{ ones }} of class 1. With `class_weight={{ weights }}`, what probability does it give class 1?','Each sample of class 1 counts {{ weight }} times: {{ weight }} × {{ ones }} / ({{ zeros }} + {{ weight }} × {{ ones }}) = {{ probability:.3f }}','fromflashtree.treeimportDecisionTreeClassifierzeros,ones,weight=random.randint(8,20),random.randint(2,6),random.randint(2,9)weights={0:1,1:weight}model=DecisionTreeClassifier(class_weight=weights)model.fit([[0]]*(zeros+ones),[0]*zeros+[1]*ones)probability=model.predict_proba([[0]])[0][1]weights_ignored=ones/(zeros+ones)weights_inverted=ones/(weight*zeros+ones)','
trees
drills
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(90,5,19,525,'choose-a-depth',1,'','Given these accuracies, which `max_depth` should you choose?

{{ table }}','Validation accuracy estimates how the tree does on new data. It peaks at {{ validation[peak] }}%, at depth {{ depths[peak] }}.','depths=sorted(random.sample(range(1,13),6))peak=random.randint(1,4)rising=sorted(random.sample(range(74,90),peak+1))validation=rising+sorted(random.sample(range(68,rising[-1]),5-peak),reverse=True)train=[max(validation[:i+1])+2*i+1foriinrange(6)]table="depthtrainvalidation"+"".join(f"\n{d:5}{t:4}%{v:9}%"ford,t,vinzip(depths,train,validation))best_training_score,smallest_gap=depths[-1],depths[0]','
trees
drills
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
CREATE TABLE decks (
        id INTEGER PRIMARY KEY,
        place TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        digest TEXT                  -- of the file that its cards reflect, NULL once that is gone
    );
INSERT INTO "decks" VALUES(1,'home:hard.yaml','hard','781ac90a20833bc9bf1f82a0a119724c9a612754cca3032678f30e69c2520361');
INSERT INTO "decks" VALUES(2,'home:notes.yaml','notes','60d3419d0a9b089a703473bcf0c71b078830da0e88c546fa84c8130161301158');
INSERT INTO "decks" VALUES(3,'home:words.yaml','words','4564dc69524b47e0d7ce261e2edaa24520669572c762849925ee64bda8dd3ecc');
INSERT INTO "decks" VALUES(4,'builtin:decision-trees.yaml','decision-trees','28e93b63ce6db89928f52d9215ee2bf1736c82d5c965b9a75a6b79268b229146');
INSERT INTO "decks" VALUES(5,'builtin:tree-drills.yaml','tree-drills','2c39fdf63e70c41ed231751d1342c19b8df839226f3aade52731c10f7efe5b73');
CREATE TABLE log (
        number INTEGER PRIMARY KEY,
        id BLOB NOT NULL UNIQUE,     -- the same on every machine
        card INTEGER NOT NULL REFERENCES cards,
        kind TEXT NOT NULL CHECK (kind IN ('answer', 'place', 'reset', 'suspend', 'resume')),
        utc_ms INTEGER NOT NULL,
        offset_minutes INTEGER NOT NULL,
        day INTEGER NOT NULL,
        grade INTEGER,
        reply TEXT,
        seed INTEGER,
        duration_ms INTEGER,
        mistake TEXT,
        -- What the entry found and what it left. NULL on an answer that moved nothing.
        from_box INTEGER,
        from_missed_days INTEGER,
        elapsed_days INTEGER,
        box INTEGER,
        wait_days INTEGER,
        lapses INTEGER
    );
INSERT INTO "log" VALUES(1,X'01A2D685220114EB441D236909B12C3D',1,'answer',1798895378945,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(2,X'01A2D68522261BBC9373289B428EFC10',2,'answer',1798895378982,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(3,X'01A2D68522367D503D7FC149A65C7943',3,'answer',1798895378998,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(4,X'01A2D685223A23FBBA14F9DED2ED6D59',4,'answer',1798895379002,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,14,NULL);
INSERT INTO "log" VALUES(5,X'01A2D68522462BED113186BD0F42A615',5,'answer',1798895379014,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(6,X'01A2D685224F92CE0BF8D019C1AC2FD8',6,'answer',1798895379023,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(7,X'01A2D685225605E1B94E9DF49286C1BB',7,'answer',1798895379030,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(8,X'01A2D685225FF4D079A8605277130642',8,'answer',1798895379039,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,15,NULL);
INSERT INTO "log" VALUES(9,X'01A2D685226E166045AADC11621D2B43',9,'answer',1798895379054,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(10,X'01A2D6852270F50FC2E33106A7F1347A',10,'answer',1798895379056,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(11,X'01A2D685227EF7E5F9D639DD319B86C7',11,'answer',1798895379070,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(12,X'01A2D68522868B13E7E28050977A9867',12,'answer',1798895379078,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,13,NULL);
INSERT INTO "log" VALUES(13,X'01A2D685229730A539F75F79E9E25DDB',13,'answer',1798895379095,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(14,X'01A2D685229865753F9437111E7F251C',14,'answer',1798895379096,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(15,X'01A2D68522A72DAA0F8C539A4B2F5A14',15,'answer',1798895379111,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(16,X'01A2D68522AE1E4585C8AD9687315029',16,'answer',1798895379118,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,14,NULL);
INSERT INTO "log" VALUES(17,X'01A2D68522BEF2641E827D6C99F62661',17,'answer',1798895379134,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(18,X'01A2D68522CA751A94C75090853CFD03',18,'answer',1798895379146,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(19,X'01A2D68522CFAB3C36B645E1A35D894A',19,'answer',1798895379151,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(20,X'01A2D68522DA504D71B361D222FE7798',20,'answer',1798895379162,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,15,NULL);
INSERT INTO "log" VALUES(21,X'01A2D68522DBA184FC397E12B1C510F4',21,'answer',1798895379163,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(22,X'01A2D68522E6501482A9308BB32764EB',22,'answer',1798895379174,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(23,X'01A2D68522F2B54E7530981F920E848C',23,'answer',1798895379186,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(24,X'01A2D68522FB3ED1A64F76CDF8ED3AA6',24,'answer',1798895379195,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,13,NULL);
INSERT INTO "log" VALUES(25,X'01A2D68523026CC270F0E0C9A98BCF71',25,'answer',1798895379202,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(26,X'01A2D685230AC55EBB9AFED1ACBC65E7',26,'answer',1798895379210,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(27,X'01A2D685231AF6A9DCBFF72D1FD4F9FC',27,'answer',1798895379226,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(28,X'01A2D68523219AF9C5EB2172157243E7',28,'answer',1798895379233,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,14,NULL);
INSERT INTO "log" VALUES(29,X'01A2D685232E50EDF2A07079AB40873C',29,'answer',1798895379246,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(30,X'01A2D68523374F16B5772B360BD4F040',30,'answer',1798895379255,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(31,X'01A2D6852346132442301626CB159E07',31,'answer',1798895379270,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(32,X'01A2D68523471DD92FFEA65349E7AA67',32,'answer',1798895379271,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,13,NULL);
INSERT INTO "log" VALUES(33,X'01A2D685234EAB7A70E4A3E6668B0386',33,'answer',1798895379278,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(34,X'01A2D685235F32442AE46DE87312950F',34,'answer',1798895379295,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(35,X'01A2D685236A438212406319295B2925',35,'answer',1798895379306,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(36,X'01A2D68523735F699B71D31791F86B93',36,'answer',1798895379315,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,15,NULL);
INSERT INTO "log" VALUES(37,X'01A2D685237ACFC4E0789FBD3FC3E0D8',37,'answer',1798895379322,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(38,X'01A2D68523869034701C271C9B8D106C',38,'answer',1798895379334,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(39,X'01A2D685238DAA24C69D8D2A28ECD10A',39,'answer',1798895379341,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(40,X'01A2D685239A7C662DBF4A44D0A486B1',40,'answer',1798895379354,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,14,NULL);
INSERT INTO "log" VALUES(41,X'01A2D685239CAEA7A0636DE09AC4D44A',41,'answer',1798895379356,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(42,X'01A2D68523AA01790F0B47A89D04D095',42,'answer',1798895379370,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(43,X'01A2D68523B2C85EF46BD3160D0C1F6F',43,'answer',1798895379378,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(44,X'01A2D68523BE874BC0EA685AE65BEA48',44,'answer',1798895379390,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,15,NULL);
INSERT INTO "log" VALUES(45,X'01A2D68523C6ED358E5BF38A7594B57A',45,'answer',1798895379398,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(46,X'01A2D68523D36697F7C20AE9A40431C7',46,'answer',1798895379411,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(47,X'01A2D68523DA91C668477E44FC5A4936',47,'answer',1798895379418,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(48,X'01A2D68523E6766843B7DA07B4BCEB9A',48,'answer',1798895379430,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,13,NULL);
INSERT INTO "log" VALUES(49,X'01A2D68523F698EFC69E1356FC38FE64',49,'answer',1798895379446,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(50,X'01A2D68523F86D4725A871B6A1755C72',50,'answer',1798895379448,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(51,X'01A2D685240A177E2936D7C182881057',51,'answer',1798895379466,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(52,X'01A2D68524124CADED09230F7903A27A',52,'answer',1798895379474,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,14,NULL);
INSERT INTO "log" VALUES(53,X'01A2D6852419E8B3A82495019D511947',53,'answer',1798895379481,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(54,X'01A2D6852422CA1B1DDD5016EF3D4F08',54,'answer',1798895379490,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(55,X'01A2D68524287E40B828D238E0305704',55,'answer',1798895379496,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(56,X'01A2D6852435BFE5A5FA1BD3059CCA9D',56,'answer',1798895379509,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,15,NULL);
INSERT INTO "log" VALUES(57,X'01A2D68524428BB831CAEDFDFB0C76E6',57,'answer',1798895379522,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(58,X'01A2D685244F86DC5891EECA1144DF27',58,'answer',1798895379535,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(59,X'01A2D6852450F1DB824EE4C132111402',59,'answer',1798895379536,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(60,X'01A2D685245A042C05D6891A55A86274',60,'answer',1798895379546,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,13,NULL);
INSERT INTO "log" VALUES(61,X'01A2D68524677B84F4B6364ACAD3D650',61,'answer',1798895379559,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(62,X'01A2D6852468BC17888FA60704918A2E',62,'answer',1798895379560,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(63,X'01A2D68524777AEF4E69BB409C3BCD08',63,'answer',1798895379575,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(64,X'01A2D685247EF49030D86A90B54F200C',64,'answer',1798895379582,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,14,NULL);
INSERT INTO "log" VALUES(65,X'01A2D685248E4481E449C472C7F1AA34',65,'answer',1798895379598,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(66,X'01A2D68524968567601D997A5E0AE025',66,'answer',1798895379606,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(67,X'01A2D685249F57ABE5D3C9CF31B30243',67,'answer',1798895379615,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(68,X'01A2D68524A620ECD21CBEC524E63A70',68,'answer',1798895379622,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,13,NULL);
INSERT INTO "log" VALUES(69,X'01A2D68524B30C144B20C792A286CC94',69,'answer',1798895379635,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(70,X'01A2D68524B4C539EB56DB61B650CCB3',70,'answer',1798895379636,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(71,X'01A2D68524C26B6ECFE1A90B8BC87A89',71,'answer',1798895379650,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(72,X'01A2D68524C68B129A0C23164E1CBE68',72,'answer',1798895379654,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,15,NULL);
INSERT INTO "log" VALUES(73,X'01A2D68524D66CF57D2F333F752E1EF1',73,'answer',1798895379670,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(74,X'01A2D68524E17E15EE2FDE721251F7D0',74,'answer',1798895379681,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(75,X'01A2D68524EF79904F3BEFD55BEEC47C',75,'answer',1798895379695,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(76,X'01A2D68524F68DCEB227F0225B35F959',76,'answer',1798895379702,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,14,NULL);
INSERT INTO "log" VALUES(77,X'01A2D6852501311FA2EDB633F847EF17',77,'answer',1798895379713,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(78,X'01A2D685250FF4D2F2051C241378B34F',78,'answer',1798895379727,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(79,X'01A2D68525131EF9B97202AFF8E5D5C5',79,'answer',1798895379731,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(80,X'01A2D685251E12A5D09B152D6F59FBB7',80,'answer',1798895379742,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,13,NULL);
INSERT INTO "log" VALUES(81,X'01A2D685252EE54BD635F567D45D87F6',81,'answer',1798895379758,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(82,X'01A2D6852532E750BFC6E34BC6DD71D4',82,'answer',1798895379762,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(83,X'01A2D6852542365BB39E4C1D7AA5995D',83,'answer',1798895379778,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(84,X'01A2D68525449164C8AA99E2630F1976',84,'answer',1798895379780,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,15,NULL);
INSERT INTO "log" VALUES(85,X'01A2D685254A9825A08DA5918B2D6AB6',85,'answer',1798895379786,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(86,X'01A2D68525572E05D0873A3C34CEB118',86,'answer',1798895379799,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(87,X'01A2D6852566D527C8E3F9D95486D718',87,'answer',1798895379814,0,739983,3,NULL,NULL,1000,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(88,X'01A2D685256E419C55764536EF488AAC',88,'answer',1798895379822,0,739983,4,NULL,NULL,1000,NULL,0,0,NULL,5,14,NULL);
INSERT INTO "log" VALUES(89,X'01A2D6852577B7D9A52F9265B4590B5D',89,'answer',1798895379831,0,739983,1,NULL,NULL,1000,NULL,0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(90,X'01A2D68525860C20506C18B099B408A2',90,'answer',1798895379846,0,739983,2,NULL,NULL,1000,NULL,0,0,NULL,2,2,NULL);
CREATE TABLE undone (id BLOB PRIMARY KEY) WITHOUT ROWID
    ;
CREATE INDEX cards_by_deck ON cards (deck);
CREATE INDEX cards_new ON cards (deck, position) WHERE box = 0 AND NOT suspended;
CREATE INDEX cards_by_due ON cards (due, deck, wait_days, position, suspended)
        WHERE due IS NOT NULL;
CREATE INDEX cards_orphaned ON cards (id) WHERE orphaned;
CREATE INDEX cards_inferred ON cards (id) WHERE former IS NOT NULL;
CREATE INDEX log_by_card ON log (card, utc_ms);
CREATE INDEX log_by_day ON log (day, kind, card, from_box, grade);
CREATE INDEX log_mistakes ON log (card, mistake) WHERE mistake IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('cards',90);
COMMIT;
