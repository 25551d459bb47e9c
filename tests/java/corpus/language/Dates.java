import java.text.*;
import java.util.*;
import java.util.concurrent.*;

public class Dates {
    public static void main(String[] args) throws Exception {
        Date date = new Date(1709210096007L);
        Lab.show(date, new Date(0), new SimpleDateFormat("yyyy-MM-dd HH:mm:ss.SSS").format(date), new SimpleDateFormat("yy年M月d日 h 'at' a EEEE").format(date));
        Lab.show(java.time.Instant.ofEpochMilli(date.getTime()), date.before(new Date()), TimeUnit.MINUTES.toSeconds(2), TimeUnit.MILLISECONDS.toSeconds(1999));
    }
}
