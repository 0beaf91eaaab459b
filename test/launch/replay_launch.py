from harness import ClientCase, describe
from sensor_msgs.msg import PointCloud2
from sensor_msgs_py.point_cloud2 import read_points


def generate_test_description():
    return describe("replay", bag="room", rate="3", loop="true")


class TestReplay(ClientCase):
    def test_people_are_found_under_simulated_time(self):
        heard = self.client.listen("hor_classifier/tracks", PointCloud2)
        self.client.wait(lambda: heard and heard[-1].width, "a person")
        assert read_points(heard[-1])["probability"].min() >= 0.5
        self.client.wait(lambda: self.client.count_publishers("/clock"), "the player's clock")
        self.client.wait(lambda: self.client.count_subscribers("/clock"), "a node that follows it")
