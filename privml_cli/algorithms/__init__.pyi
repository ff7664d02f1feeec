# The library's public names, for editors and for lazy_loader.
from .active.baselines import MarginSampling as MarginSampling
from .active.baselines import RandomSelector as RandomSelector
from .active.baselines import SVMActive as SVMActive
from .active.baselines import TopRanked as TopRanked
from .active.dependence import hsic as hsic
from .active.designs import MODM as MODM
from .active.designs import GraphTED as GraphTED
from .active.designs import OptimalDesign as OptimalDesign
from .active.learner import LaplacianLeastSquares as LaplacianLeastSquares
from .active.margin_ted import MarginTED as MarginTED
from .active.named_designs import HOD as HOD
from .active.named_designs import LOD as LOD
from .active.named_designs import MAED as MAED
from .active.named_designs import TED as TED
from .active.named_designs import AOptimal as AOptimal
from .active.named_designs import CLapRID as CLapRID
from .active.named_designs import DOptimal as DOptimal
from .active.named_designs import EOptimal as EOptimal
from .active.named_designs import GOptimal as GOptimal
from .active.named_designs import IOptimal as IOptimal
from .active.named_designs import LapGOD as LapGOD
from .active.named_designs import LapRDD as LapRDD
from .aesthetics.attribute_net import AttributeNet as AttributeNet
from .aesthetics.fine_tuning import FineTuning as FineTuning
from .aesthetics.nima import NIMA as NIMA
from .classifiers.neighbour_vote import NeighbourVote as NeighbourVote
from .classifiers.opf import OPFClassifier as OPFClassifier
from .classifiers.quadratic_svm import QuadraticSVM as QuadraticSVM
from .committee.self_training import (
    SelfTrainingCommittee as SelfTrainingCommittee,
)
from .expansion.correlation import rank_correlation as rank_correlation
from .expansion.correlation import ranked_lists as ranked_lists
from .expansion.rank_expansion import RankExpansion as RankExpansion
from .miml.baselines import MIMLSVM as MIMLSVM
from .miml.baselines import MIMLkNN as MIMLkNN
from .miml.hausdorff import bag_distances as bag_distances
from .miml.of_miml import OFMIML as OFMIML
from .miml.walks import MarkovMIML as MarkovMIML
from .miml.walks import SparseMIML as SparseMIML
from .modules.coexpression import coexpression_network as coexpression_network
from .modules.tmi import TMI as TMI
from .multilabel.binary_relevance import BinaryRelevance as BinaryRelevance
from .multilabel.lrml import LRML as LRML
from .multilabel.mlknn import MLkNN as MLkNN
from .multilabel.scaling import rescale as rescale
from .multilabel.slrm import SLRM as SLRM
from .music.encoded import EncodedPI as EncodedPI
from .music.rbm import MixedRBM as MixedRBM
from .music.scaling import SoftScaler as SoftScaler
from .objects.multilabel_svr import GradedMultiLabelSVR as GradedMultiLabelSVR
from .objects.multilabel_svr import MultiLabelSVR as MultiLabelSVR
from .objects.multilabel_svr import (
    OrdinalMultiLabelSVR as OrdinalMultiLabelSVR,
)
from .objects.one_against_rest import OneAgainstRest as OneAgainstRest
from .ranking.losses import CRPCLoss as CRPCLoss
from .ranking.losses import GMLRLoss as GMLRLoss
from .ranking.losses import LSEPLoss as LSEPLoss
from .ranking.ranker import MultiLabelRanker as MultiLabelRanker
from .shared.graph import laplacian as laplacian
from .shared.graph import neighbour_graph as neighbour_graph
from .shared.neighbours import Neighbours as Neighbours
from .shared.neighbours import nearest_neighbours as nearest_neighbours
from .svplus.classification import SVMPlus as SVMPlus
from .svplus.regression import SVRPlus as SVRPlus
from .svplus.regression import VSVRPlus as VSVRPlus
from .tomography.geometry import FanBeam as FanBeam
from .tomography.geometry import ray_mask as ray_mask
from .tomography.projector import Projector as Projector
from .tomography.reconstruction import LeastSquaresCT as LeastSquaresCT
from .tomography.reconstruction import TotalVariationCT as TotalVariationCT
from .tomography.scatter import estimate_scatter as estimate_scatter
from .transductive.lds import LDSGNN as LDSGNN
from .transductive.propagation import LabelSpreading as LabelSpreading
from .transductive.propagation import LaplaceLearning as LaplaceLearning
from .transductive.propagation import PoissonLearning as PoissonLearning
from .transductive.pseudo_label import PseudoLabel as PseudoLabel
from .transfer.distillation import DistilledClassifier as DistilledClassifier
from .transfer.distillation import DistilledRegressor as DistilledRegressor
from .transfer.logistic import RMSpropLogistic as RMSpropLogistic
from .transfer.ridge import KRR as KRR
from .transfer.ridge import KRRPlus as KRRPlus
from .transfer.search import PrivilegedSearch as PrivilegedSearch
from .transfer.weighting import PrivilegedWeighting as PrivilegedWeighting

def exports() -> dict[str, str]: ...
